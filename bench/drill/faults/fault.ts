import type { Crowd } from '../crowd';
import type { Dice } from '../dice';
import type { Link } from '../link';
import type { Shop } from '../shop';
import type { Story } from '../story';

export interface Stage {
  shop: Shop;
  dice: Dice;
  story: Story;
  crowd: Crowd;
  /** Adds a step for when the crowd has gone, before the checks. */
  atEnd: (step: () => unknown) => void;
}

export interface Fault {
  /** Resolves when the services are back. Throws if the fault did not come about, so that no round passes idly. */
  strike: (stage: Stage) => Promise<void>;
  /** Before the first shopper. */
  prepare?: (stage: Stage) => unknown;
  /** Fields of the sale that the fault needs. */
  sale?: () => object;
  /** Set if `strike` must get ready first, and then lets the next shoppers in itself. */
  letsIn?: true;
  onCluster?: true;
  setsAside?: number;
  awaitsMail?: true;
}

export function linksTo({ instances }: Shop, server: 'mysql' | 'redis'): Link[] {
  return instances.map(({ links }) => links[server]);
}

/** Sets a link's taps for the rest of the round. */
export function tap({ atEnd }: Stage, link: Link, taps: Link['taps']): void {
  link.taps = taps;
  atEnd(() => (link.taps = {}));
}

/** Watches what passes over the links, and answers the function that tells whether the pattern has. */
export function lookOutFor(stage: Stage, links: Link[], pattern: RegExp): () => boolean {
  let seen = false;
  const look = (_wire: unknown, text: string): unknown => (seen ||= pattern.test(text));
  for (const link of links) tap(stage, link, { request: look, reply: look });
  return () => seen;
}
