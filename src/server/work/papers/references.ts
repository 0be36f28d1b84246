import { refsIn, type PaperRef, type PlacedRef } from '#core/cases/paper-ref.ts';
import type { Violation } from '#generated/api.ts';
import type { Change, Veto } from '#server/platform/context.ts';
import { MOST_VIOLATIONS, refuseInvalid } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCardContent } from '../cases/cards.ts';

async function hashesWithinReach(db: Database, caseId: string, paperId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('paper_versions')
    .innerJoin('papers', 'papers.id', 'paper_id')
    .select('hash')
    .where('paper_id', '=', paperId)
    .where('case_id', '=', caseId)
    .union(
      db
        .selectFrom('paper_shares')
        .select('hash')
        .where('paper_id', '=', paperId)
        .where('case_id', '=', caseId),
    )
    .execute();
  return rows.map(({ hash }) => hash);
}

/** Refuses references that are not to versions which this case holds. A case never loses one. */
export async function requireResolved(
  db: Database,
  caseId: string,
  refs: readonly PlacedRef[],
): Promise<void> {
  const violations: Violation[] = [];
  const known = new Map<string, string[]>();
  for (const { pointer, ...value } of refs) {
    if (violations.length === MOST_VIOLATIONS) break;
    const hashes = known.get(value.paper_id) ?? (await hashesWithinReach(db, caseId, value.paper_id));
    known.set(value.paper_id, hashes);
    if (hashes.length === 0) {
      violations.push({
        pointer: `${pointer}/paper_id`,
        rule: 'unknown_paper',
        message: `is not a paper of ${caseId}`,
      });
    } else if (!hashes.includes(value.hash)) {
      const message = `is not the hash of any version of ${value.paper_id}`;
      violations.push({ pointer: `${pointer}/hash`, rule: 'paper_hash', message });
    }
  }
  refuseInvalid(violations, 422, 'unresolved_reference');
}

/** Lets another case refer to these versions, as a handover does. */
export async function sharePapers(
  { db }: Change,
  toCaseId: string,
  refs: readonly PaperRef[],
): Promise<void> {
  for (const { paper_id, hash } of refs) {
    await db
      .insertInto('paper_shares')
      .values({ case_id: toCaseId, paper_id, hash })
      .onConflict((clash) => clash.doNothing())
      .execute();
  }
}

export const resolveMessageRefs: Veto = {
  to: ['message.posted', 'question.asked', 'question.answered'],
  async check({ db }, { kind, counts, lineage: { case_id }, seq_no }) {
    // Most messages have none, and reading the card back would be one more round trip under the write lock.
    if (kind === 'message.posted' && !counts.refs) return;
    const card = case_id && (await findCardContent(db, case_id, seq_no));
    if (card && 'refs' in card) await requireResolved(db, case_id, refsIn(card.refs, '/refs'));
  },
};
