import { scopeOf } from '#core/access/can.ts';
import { findIdentifiers } from '#core/text/identifiers.ts';
import type { NormalisedArrival } from '#generated/api.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { preparedInsert } from '#server/platform/store/prepared.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { transact } from '#server/platform/transact.ts';
import { selectCase } from '../cases/queries.ts';
import { distinctOf, withHandles, type Distinct, type Handles } from './masking.ts';

const HANDLES_A_TRANSACTION = 100;

/** Starts the plain form of what an agent wrote. If that shared a person's handle, an agent could test its guesses. */
const FROM_AGENT = 'agent ';

const insertHandle = preparedInsert('handles');

/** A sub-case shares the handles of the case that asked for it. */
export async function rootOf(db: Database, caseId: string): Promise<string> {
  const [row] = await selectCase(db, { id: caseId });
  return row?.parent_id ? rootOf(db, row.parent_id) : caseId;
}

/** Gives a new case the handles that were made for its text before it had an id. */
export async function moveHandles({ db }: Change, fromId: string, caseId: string): Promise<void> {
  await db.updateTable('handles').set({ case_id: caseId }).where('case_id', '=', fromId).execute();
}

/** For the handles of a case that was never opened after all. */
export async function dropHandles({ db, services }: Reader, fromId: string): Promise<void> {
  if (await db.selectFrom('handles').select('id').where('case_id', '=', fromId).limit(1).executeTakeFirst())
    await services.store.write((writer) =>
      writer.deleteFrom('handles').where('case_id', '=', fromId).execute(),
    );
}

/** The handles that stand for these identifiers in one case, made where it has none yet. */
export async function handlesFor(change: Change, caseId: string, distinct: Distinct): Promise<Handles> {
  if (distinct.size === 0) return new Map();
  const case_id = await rootOf(change.db, caseId);
  const mark = scopeOf(change.actor).agent_id ? FROM_AGENT : '';
  const known = await change.db
    .selectFrom('handles')
    .select(['plain', 'id'])
    .where('case_id', '=', case_id)
    .where(
      'plain',
      'in',
      [...distinct.keys()].map((plain) => mark + plain),
    )
    .execute();
  const handles = new Map(known.map(({ plain, id }) => [plain.slice(mark.length), id]));
  for (const [plain, { kind, value }] of distinct) {
    if (handles.has(plain)) continue;
    const id = await change.nextId(kind);
    await insertHandle(change.db, { id, case_id, kind, value, plain: mark + plain });
    handles.set(plain, id);
  }
  return handles;
}

/** The same ahead of a command, in short transactions of their own. They stay if the command is then refused. */
export async function handlesAhead(
  { services, actor }: Reader,
  caseId: string,
  distinct: Distinct,
): Promise<Handles> {
  const waiting = [...distinct];
  const made: [string, string][] = [];
  while (waiting.length > 0) {
    const some = new Map(waiting.splice(0, HANDLES_A_TRANSACTION));
    made.push(...(await transact(services, actor, (change) => handlesFor(change, caseId, some))));
  }
  return new Map(made);
}

/** A short text with a handle in place of each e-mail address, phone number and account number. */
export async function maskIdentifiers(change: Change, caseId: string, text: string): Promise<string> {
  const found = findIdentifiers(text);
  return withHandles(text, found, await handlesFor(change, caseId, distinctOf(found)));
}

/** What stands behind each handle of a case, for the one person who may see it unrecorded: whoever wrote it. */
export async function valuesOfHandles(db: Database, caseId: string): Promise<Map<string, string>> {
  const rows = await db.selectFrom('handles').select(['id', 'value']).where('case_id', '=', caseId).execute();
  return new Map(rows.map(({ id, value }) => [id, value]));
}

/** The identifiers that people wrote on a case, by their handles as those stand in text. */
export async function handlesFromPeople(db: Database, caseId: string): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('handles')
    .select(['id', 'value'])
    .where('case_id', '=', await rootOf(db, caseId))
    .where('plain', 'not like', `${FROM_AGENT}%`)
    .execute();
  return new Map(rows.map(({ id, value }) => [`{${id}}`, value]));
}

/** A case's handles, with facts about each that do not give it away. */
export async function describeHandles(
  db: Database,
  caseId: string,
): Promise<NormalisedArrival['identifiers']> {
  const rows = await db
    .selectFrom('handles')
    .selectAll()
    .where('case_id', '=', caseId)
    .orderBy('id')
    .execute();
  return rows.map(({ id, kind, value }) => ({ handle: `{${id}}`, kind, facets: { length: value.length } }));
}
