import { phaseAt, type Phase, type Sale } from './sale';
import { SECOND, type Instant } from './time';

export type Stage = 'draft' | Phase;

type Timed = Pick<Sale, 'publishedAt' | 'opensAt' | 'closesAt' | 'pausedAt'>;

/** A change takes a moment to reach the door, and nobody may claim on terms that are already gone. */
const LOCKED_BEFORE_OPENING = 5 * SECOND;

export function stageAt(sale: Timed, at: Instant): Stage {
  return sale.publishedAt === null ? 'draft' : phaseAt(sale, at);
}

/** Whether no claim can have been made yet, so that items and rules may be written anew. */
export function isRewritable(sale: Timed, at: Instant): boolean {
  return sale.publishedAt === null || at < sale.opensAt - LOCKED_BEFORE_OPENING;
}
