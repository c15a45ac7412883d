import { InvalidArgumentError, program } from 'commander';
import { wholeNumber } from '@/lib/cli/arguments';
import { print, say } from '@/lib/cli/output';
import { runDrill, type Options } from './drill';
import { faults } from './faults/all';
import { reportOn, toMarkdown } from './report';

const names = Object.keys(faults);

function faultsNamed(list: string): string[] {
  const matching = list.split(',').flatMap((start) => {
    const found = names.filter((name) => name.startsWith(start));
    if (found.length === 0)
      throw new InvalidArgumentError(`No fault begins with "${start}". There are: ${names.join(', ')}.`);
    return found;
  });
  return [...new Set(matching)];
}

program
  .name('npm run drill --')
  .description(
    'Strikes a shop of its own with faults in mid-sale, and holds its ledger to what the shoppers were told.',
  )
  .option(
    '--seed <number>',
    'decides the order of the faults and the choices of each round',
    wholeNumber(0, 2 ** 32),
    1,
  )
  .option('--rounds <count>', 'how many (default: one for each fault)', wholeNumber(1, 10_000))
  .option('--only <faults>', 'names of faults, or their beginnings, with commas between', faultsNamed)
  .option('--lanes <count>', 'shops side by side', wholeNumber(1, 8), 1)
  .option('--json', 'print the figures as JSON, last on standard output')
  .parse();

const {
  json,
  only = names,
  rounds = only.length,
  seed = 1,
  lanes = 1,
} = program.opts<Partial<Options> & { json?: true }>();
const options = { seed, rounds, only, lanes };

const steps: (() => unknown)[] = [];
async function leave(code: number): Promise<never> {
  while (steps.length > 0)
    await Promise.resolve()
      .then(steps.pop())
      .catch(() => undefined);
  process.exit(code);
}
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void leave(130));

try {
  const began = performance.now();
  const played = await runDrill(options, (step) => steps.push(step));
  const report = reportOn(options, played, performance.now() - began);
  await print(toMarkdown(report));
  if (json) await print(JSON.stringify(report));
  await leave(report.failed.length === 0 ? 0 : 1);
} catch (error) {
  say(`The drill could not go on: ${(error as Error).stack}`);
  await leave(1);
}
