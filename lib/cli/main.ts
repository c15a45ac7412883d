import { Command } from 'commander';
import { config } from '@/lib/platform/config';
import { rootCause } from '@/lib/platform/faults';
import { say } from './output';

// Each command is loaded when it is run, so that none waits for the code of the others.
const program = new Command('doorbuster')
  .description('A self-hosted storefront for flash sales. Settings come from the environment and from .env.')
  .showHelpAfterError()
  .hook('preAction', () => void config());

program
  .command('start')
  .description('run the whole shop: private servers, web and worker')
  .option('--empty', 'on the first start, make no demo')
  .action(async (options) => (await import('./commands/start')).start(options));

program
  .command('dev')
  .description('like start, with hot reload of the pages')
  .option('--empty', 'on the first start, make no demo')
  .action(async (options) => (await import('./commands/start')).start({ ...options, dev: true }));

program
  .command('web')
  .description('run one web instance')
  .option('--dev', 'with hot reload of the pages')
  .action(async (options) => (await import('./commands/web')).web(options));

program
  .command('worker')
  .description('run one worker')
  .action(async () => (await import('./commands/worker')).worker());

program
  .command('migrate')
  .description('bring the database up to this version')
  .action(async () => (await import('./commands/migrate')).migrate());

try {
  await program.parseAsync();
} catch (error) {
  const { message, stack = message } = rootCause(error);
  say(`\n${process.env.LOG_LEVEL === 'debug' ? stack : message}`);
  process.exitCode = 1;
}
process.exit();
