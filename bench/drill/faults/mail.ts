import { setTimeout as sleep } from 'node:timers/promises';
import type { Wire } from '../link';
import { waitFor } from '../wait';
import { tap, type Fault } from './fault';

/** The server misbehaves until the shop has met it doing so. Every mail must still come. */
function misbehaving(when: RegExp, direction: 'request' | 'reply', misbehave: (wire: Wire) => void): Fault {
  return {
    awaitsMail: true,
    async strike(stage) {
      const { link } = stage.shop.mail;
      let met = false;
      tap(stage, link, {
        [direction](wire: Wire, text: string) {
          if (!when.test(text)) return;
          met = true;
          misbehave(wire);
        },
      });
      await waitFor('a mail', () => met);
      await sleep(stage.dice.between(100, 400));
      link.taps = {};
    },
  };
}

export const mailFaults: Record<string, Fault> = {
  'mail-down': misbehaving(/./, 'reply', (wire) => wire.cut()),
  'mail-slow': misbehaving(/^MAIL FROM/, 'request', (wire) => {
    wire.hold();
    setTimeout(() => wire.release(), 2500);
  }),
  // It takes the mail and hangs up before saying so, which makes the shop send it again.
  'mail-repeating': misbehaving(/^250 OK: message queued/, 'reply', (wire) => wire.cut()),
};
