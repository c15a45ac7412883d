import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '@/lib/domain/time';
import type { Loop } from '@/lib/platform/loop';
import { shared } from '@/lib/platform/shared';
import { queuePayReminders } from './pay-reminders';
import { queueSaleReminders } from './sale-reminders';
import { sendDueMail } from './send';
import { trimMailFiles } from './transport';

const sending = shared('mail-round', (): { round?: Promise<boolean> } => ({}));

/** Waits for the batch a second at a time, so that a slow mail server cannot hold up a worker that is stopping. */
function keepSending(): Promise<boolean> {
  const state = sending();
  state.round ??= sendDueMail().finally(() => delete state.round);
  return Promise.race([state.round, sleep(SECOND, true, { ref: false })]);
}

export const mailLoops: Loop[] = [
  { name: 'outbox', everyMs: 200, run: keepSending },
  { name: 'pay reminders', everyMs: 5 * SECOND, run: queuePayReminders },
  { name: 'sale reminders', everyMs: 5 * SECOND, run: queueSaleReminders },
  { name: 'mail files', everyMs: MINUTE, run: trimMailFiles },
];
