/**
 * An interval between 0.75 and 1.25 of `ms`. A query restarts its timer whenever its interval changes, so the jitter
 * comes from the millisecond of its last answer, which holds still between answers and differs between shoppers.
 */
export function jittered(ms: number, answeredAt: number): number {
  return ms * (0.75 + (answeredAt % 51) / 100);
}
