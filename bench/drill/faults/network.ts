import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '@/lib/domain/collections';
import { ANSWER_WITHIN_MS } from '../check-answers';
import { waitFor } from '../wait';
import { linksTo, tap, type Fault } from './fault';

type Server = 'mysql' | 'redis';

/** Each process loses the reply to its next write, and every later one on that connection, which stays open. */
function repliesDropped(server: Server, write: RegExp): Fault {
  return {
    async strike(stage) {
      const links = linksTo(stage.shop, server);
      const hit = new Set();
      for (const link of links) {
        const wrote = new Set();
        tap(stage, link, {
          request(wire, text) {
            if (text.includes('insert into')) wrote.add(wire);
            if (hit.has(link) || !write.test(text) || (server === 'mysql' && !wrote.has(wire))) return;
            hit.add(link);
            wire.deaf = true;
          },
        });
      }
      await waitFor('a write of the web process and one of a worker', () => hit.has(links[0]) && hit.size > 1);
    },
  };
}

function cut(server: Server): Fault {
  return {
    async strike({ shop, dice }) {
      for (const _ of range(6)) {
        await sleep(dice.between(20, 150));
        for (const link of linksTo(shop, server)) link.cut();
      }
    },
  };
}

/** Longer than any request may take. Half the time, the connections that it caught never come back. */
function stalled(...servers: Server[]): Fault {
  return {
    async strike({ shop, dice, atEnd }) {
      const links = servers.flatMap((server) => linksTo(shop, server));
      for (const link of links) link.stall();
      await sleep(ANSWER_WITHIN_MS + dice.between(500, 1000));
      const forNewOnly = dice.pick([true, false]);
      for (const link of links) link.resume({ forNewOnly });
      // What they held arrives very late, which must do no harm either.
      atEnd(() => links.map((link) => link.resume()));
    },
  };
}

export const networkFaults: Record<string, Fault> = {
  'redis-replies-dropped': repliesDropped('redis', /"claimId":|"ack":/),
  'mysql-replies-dropped': repliesDropped('mysql', /commit$/),
  'redis-cut': cut('redis'),
  'mysql-cut': cut('mysql'),
  'redis-stalled': stalled('redis'),
  'mysql-stalled': stalled('mysql'),
  'both-stalled': stalled('redis', 'mysql'),
};
