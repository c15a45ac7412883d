import { expiredCodesLoop } from '@/lib/accounts/codes';
import { mailLoops } from '@/lib/mail/loops';
import type { Loop } from '@/lib/platform/loop';
import { pulseLoop } from '@/lib/platform/worker-pulse';

/** What a worker does besides settling claims. Each loop is safe to run in any number of workers at once. */
export const loops: Loop[] = [
  ...mailLoops,
  expiredCodesLoop,
  pulseLoop,
  // One line for each loop.
];
