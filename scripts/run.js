// Runs a TypeScript program of the project from a fresh clone: node scripts/run.js <file> [its arguments]
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkNode, installPackages } from '../bin/prerequisites.js';

checkNode();
const root = join(import.meta.dirname, '..');
installPackages(root, { dev: true });

const [file] = process.argv.splice(2, 1);
const { register } = await import('tsx/esm/api');
register();
await import(pathToFileURL(join(root, file)).href);
