import DataLoader from 'dataloader';
import { shared } from './shared';

interface Batching {
  /** How long a call waits for others. Unset: until the end of this turn of the event loop. */
  gatherMs?: number;
  most?: number;
}

/**
 * A function of one question, whose calls that come together are answered together, in their order. A statement or a
 * commit costs about as much for one row as for dozens.
 */
export function batched<Question, Answer>(
  name: string,
  answerAll: (questions: readonly Question[]) => Promise<Answer[]>,
  { gatherMs, most = 500 }: Batching = {},
): (question: Question) => Promise<Answer> {
  const batchScheduleFn =
    gatherMs === undefined ? setImmediate : (run: () => void): unknown => setTimeout(run, gatherMs);
  const loader = shared(name, () => new DataLoader(answerAll, { cache: false, maxBatchSize: most, batchScheduleFn }));
  return (question) => loader().load(question);
}
