import type { Item, Sale } from './sale';

export type ItemState = 'available' | 'standby' | 'sold_out';

/** Units by the segment whose row gave them. */
export type Allocation = Record<number, number>;

export const movementKinds = ['stocked', 'wave', 'adjusted', 'taken', 'expired', 'cancelled', 'restocked'] as const;
export type MovementKind = (typeof movementKinds)[number];

export interface ItemFigures {
  available: number;
  /** Units asked for but not taken: the line, or under the `payment` policy the orders that hold nothing. */
  waiting: number;
}

export function releasedUnits(item: Item): number {
  return item.total - item.unreleased;
}

/** The units that may wait at once, beyond the stock itself. */
export function waitingBound(sale: Sale, item: Item): number {
  return Math.floor((sale.admissionFactor - 1) * releasedUnits(item));
}

/** Units that may still join the line or, under the `payment` policy, still be ordered. */
export function freePlaces(sale: Sale, item: Item, { available, waiting }: ItemFigures): number {
  return Math.max(0, waitingBound(sale, item) - waiting + (sale.deductAt === 'payment' ? available : 0));
}

export function itemState(sale: Sale, item: Item, figures: ItemFigures): ItemState {
  if (figures.available > 0) return 'available';
  const hasLine = sale.deductAt === 'order' && sale.endedAt === null;
  return hasLine && freePlaces(sale, item, figures) > 0 ? 'standby' : 'sold_out';
}

/** The share of `units` that falls to one segment when they are dealt out evenly. */
export function shareOf(units: number, segments: number, segment: number): number {
  return Math.floor(units / segments) + (segment < units % segments ? 1 : 0);
}

/** FNV-1a. Claims are stored by its result, so it must never change. */
export function homeSegment(buyerId: string, segments: number): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < buyerId.length; index++) hash = Math.imul(hash ^ buyerId.charCodeAt(index), 0x01000193);
  return (hash >>> 8) % segments;
}
