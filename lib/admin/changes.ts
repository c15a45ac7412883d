import { desc, or } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { changes } from '@/db/schema/admin';
import { contains, readPage } from '@/db/search';
import type { Page, PageQuery } from '@/lib/domain/paging';
import { now } from '@/lib/platform/clock';
import type { Messages } from '@/messages';
import type { Actor } from './actor';

type Actions = Messages['log']['actions'];
/** Only what the log page has words for. */
type Action = { [Noun in keyof Actions]: `${Noun}.${keyof Actions[Noun] & string}` }[keyof Actions];

export type Change = typeof changes.$inferSelect;

const MAX_SUBJECT_LENGTH = 254;

/**
 * Records a change; call it in the transaction that makes the change. `action` is `noun.verb`, and has a sentence
 * under `actions` in the `log` messages. `subject` is what a person calls the thing: a title, number or email.
 */
export async function logChange(
  db: Db,
  actor: Actor,
  action: Action,
  subject: string,
  detail: Change['detail'] = {},
): Promise<void> {
  const { kind: actorKind, name: actorName, accountId } = actor;
  const fitted = Array.from(subject).slice(0, MAX_SUBJECT_LENGTH).join('');
  await db.insert(changes).values({ actorKind, actorName, accountId, action, subject: fitted, detail, at: now() });
}

/** Newest first. */
export function listChanges(db: Db, { search, page }: PageQuery): Promise<Page<Change>> {
  const matches = or(...[changes.actorName, changes.subject, changes.action].map((column) => contains(column, search)));
  return readPage(db.select().from(changes).where(matches).orderBy(desc(changes.id)), page);
}
