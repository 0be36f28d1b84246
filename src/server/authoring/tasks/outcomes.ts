import { sql } from 'kysely';
import type { LedgerRecord, ProfileOutcome } from '#generated/api.ts';
import { query } from '#server/platform/handlers.ts';
import { recordIn } from '#server/platform/ledger.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { readArtefact } from '../studio/queries.ts';

const MOST_CASES = 500;
const MOST_VERSIONS = 20;

/** A setback counts once for each gate, claim or return, and for each version that worked on its case. */
async function outcomeOf(db: Database, profile: string, version: number): Promise<ProfileOutcome> {
  const work = await db
    .selectFrom('profile_work')
    .selectAll()
    .where('profile', '=', profile)
    .where('version', '=', version)
    .orderBy('last_seq', 'desc')
    .limit(MOST_CASES)
    .execute();
  const rows = await db
    .selectFrom('ledger')
    .select('line')
    .where(
      'case_id',
      'in',
      work.map(({ case_id }) => case_id),
    )
    // Not the bare column, or SQLite would walk every record of these kinds.
    .where(sql`kind || ''`, 'in', ['gate.decided', 'claim.decided', 'acceptance.decided'])
    .execute();
  const records = rows.flatMap(({ line }) => recordIn(line) ?? []);
  const ending = (actual: string): LedgerRecord[] => records.filter(({ action }) => action.actual === actual);
  return {
    version,
    cases: work.length,
    turns: work.reduce((sum, { turns }) => sum + turns, 0),
    tokens: work.reduce((sum, { tokens }) => sum + tokens, 0),
    rejected_gates: ending('rejected').length,
    refuted_claims: new Set(ending('refuted').map(({ target }) => target.id)).size,
    returns: ending('returned').length,
  };
}

/** The newest first, and one at a time, since `distinct` would walk every case of each. */
async function versionsAtWork(db: Database, profile: string): Promise<number[]> {
  const newest = db
    .selectFrom('profile_work')
    .select('version')
    .where('profile', '=', profile)
    .orderBy('version', 'desc')
    .limit(1);
  const versions: number[] = [];
  let found = await newest.executeTakeFirst();
  while (found && versions.length < MOST_VERSIONS) {
    versions.push(found.version);
    found = await newest.where('version', '<', found.version).executeTakeFirst();
  }
  return versions;
}

export const listOutcomes = query('listProfileOutcomes', async (reader, { params: { id } }) => {
  const { db } = reader;
  const { kind, key } = await readArtefact(reader, id);
  const versions = kind === 'agent_profile' ? await versionsAtWork(db, key) : [];
  return { items: await Promise.all(versions.map((version) => outcomeOf(db, key, version))) };
});
