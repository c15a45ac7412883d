import { promisify } from 'node:util';

/** Progress and advice go to standard error, so that standard output holds only what a script would read. */
export function say(text: string): void {
  console.error(text);
}

/** Waits for the reader, so that a long answer is neither held in memory nor cut short by the exit. */
export function print(text: string): Promise<void> {
  return promisify<string, void>(process.stdout.write.bind(process.stdout))(`${text}\n`);
}
