import type { Challenge, Solution } from 'altcha-lib';
import type { Proof } from '@/lib/domain/challenge';
import { ok, refuse, type Refusal, type Result } from '@/lib/domain/result';

function work(challenge: Challenge): Promise<Solution | null> {
  const worker = new Worker(new URL('./challenge-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Solution | null>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Solution | null>): void => resolve(data);
    worker.onerror = (): void => resolve(null);
    worker.postMessage(challenge);
  }).finally(() => worker.terminate());
}

/**
 * Gets a challenge and solves it off the page's thread. The value is the body for `POST /api/sales/{sale}/pass`, good
 * once. Rejects if the network fails.
 */
export async function solveChallenge(saleId: string): Promise<Result<Proof>> {
  const response = await fetch(`/api/sales/${saleId}/challenge`, { method: 'POST' });
  if (!response.ok) return { ...((await response.json()) as Refusal), ok: false };
  const challenge = (await response.json()) as Challenge;
  const solution = await work(challenge);
  return solution ? ok({ challenge, solution }) : refuse('forbidden', { reason: 'challenge_failed' });
}
