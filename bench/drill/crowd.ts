import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from './dice';
import { Shopper, type Intent, type Scene } from './shopper';

export interface Account {
  id: string;
  email: string;
  cookie: string;
}

export const CREDIT = 1_000_000_000;

/**
 * A sale has two items. Three times its stock want the scarce one, so it has winners, a full line and people turned
 * away. The spare one has a unit for each who wants it, so "sold out" is always false, and latecomers can always buy.
 */
export const STOCK = { scarce: 8, spare: 8 };

/** Each group arrives over so many milliseconds. */
const GROUPS = {
  before: { scarce: 12, spare: 0, overMs: 300 },
  during: { scarce: 12, spare: 4, overMs: 500 },
  after: { scarce: 0, spare: 4, overMs: 0 },
};
type Group = keyof typeof GROUPS;

export const CROWD_SIZE = Object.values(GROUPS).reduce((sum, { scarce, spare }) => sum + scarce + spare, 0);

export class Crowd {
  readonly groups: Record<Group, Shopper[]>;
  private readonly visits: Promise<void>[] = [];

  constructor(
    scene: Scene,
    accounts: readonly Account[],
    private readonly dice: Dice,
    items: Record<keyof typeof STOCK, string>,
  ) {
    const free = dice.shuffle(accounts);
    const tab = (account: Account, itemId: string, onWinning: Intent['onWinning']): Shopper =>
      new Shopper(scene, { account, itemId, onWinning, firstClaimId: randomUUID() });
    const gather = ({ scarce, spare }: (typeof GROUPS)[Group]): Shopper[] => [
      ...free.splice(0, spare).map((account) => tab(account, items.spare, 'credit')),
      ...free.splice(0, scarce).flatMap((account, index) => {
        if (index < 3) return tab(account, items.scarce, 'cancel');
        const first = tab(account, items.scarce, 'credit');
        return index < 6 ? [first, tab(account, items.scarce, 'credit')] : first;
      }),
    ];
    this.groups = { before: gather(GROUPS.before), during: gather(GROUPS.during), after: gather(GROUPS.after) };
  }

  get everyone(): Shopper[] {
    return Object.values(this.groups).flat();
  }

  letIn(group: Group): void {
    for (const shopper of this.groups[group]) {
      this.visits.push(sleep(this.dice.between(0, GROUPS[group].overMs)).then(() => shopper.visit()));
    }
  }

  async gone(): Promise<void> {
    await Promise.all(this.visits);
  }
}
