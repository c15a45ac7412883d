import { say } from '../output';
import { prepareLedger } from '../prepare';
import { withServers } from '../servers/private-servers';

export async function migrate(): Promise<void> {
  await withServers(prepareLedger, { create: true });
  say('The database is up to date.');
}
