// Repeats a draw as docs/draw.md describes it, using nothing of the shop's own code.
// Usage: node test/verify-draw.js SEED_HASH SEED entries.txt
import { createHash, createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';

const [seedHash, seed, file] = process.argv.slice(2);

if (createHash('sha256').update(seed).digest('hex') !== seedHash) {
  console.error('This is not the seed whose hash was published.');
  process.exit(1);
}

const list = readFileSync(file);
const key = createHmac('sha256', seed).update(list).digest();
const tickets = list
  .toString()
  .split('\n')
  .filter(Boolean)
  .map((line) => `${createHmac('sha256', key).update(line.split(',')[0]).digest('hex')} ${line}`);

for (const ticket of tickets.sort()) console.log(ticket.split(' ')[1]);
