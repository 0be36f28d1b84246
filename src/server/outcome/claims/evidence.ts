import type { Exhibit } from '#core/claims/weigh.ts';
import { canonicalJson, hashJson } from '#core/json/hash.ts';
import type { EvidenceCard } from '#generated/api.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, requireCurrent } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { recordOnCase } from '#server/work/cases/cards.ts';
import { findCase } from '#server/work/cases/queries.ts';
import type { CaseRow } from '#server/work/cases/tables.ts';
import { findGoverningClaim, readClaim } from './queries.ts';
import { doubtVerdict } from './verdicts.ts';

/** The result of one check, and the key under which it replaces that check's last. */
export interface Observation {
  key: string;
  exhibit: Omit<Exhibit, 'id'>;
}

export function passes({ expected, observed_value }: Observation['exhibit']): boolean {
  return canonicalJson(expected) === canonicalJson(observed_value);
}

/** The newest result of each check ever made on the case. Evidence belongs to the case, so a new claim sheds none. */
export async function standingEvidence(db: Database, caseId: string): Promise<Map<string, Exhibit>> {
  const newest = db
    .selectFrom('evidence')
    .select((row) => row.fn.max('seq_no').as('seq_no'))
    .where('case_id', '=', caseId)
    .groupBy('key');
  const rows = await db
    .selectFrom('evidence')
    .select(['key', 'exhibit'])
    .where('seq_no', 'in', newest)
    .orderBy('seq_no')
    .execute();
  return new Map(rows.map(({ key, exhibit }) => [key, JSON.parse(exhibit) as Exhibit]));
}

/** A check by the server shows on the claim's card. What anyone else does has a card of its own. */
export async function recordEvidence(
  change: Change,
  onCase: CaseRow,
  { key, exhibit }: Observation,
  reason?: string,
): Promise<string> {
  const id = await change.nextId('EV');
  const { check_type, target, source } = exhibit;
  const outcome = exhibit.set_aside ? 'set_aside' : passes(exhibit) ? 'passed' : 'failed';
  const card: EvidenceCard = {
    kind: 'evidence',
    payload: { evidence_id: id, check_type, target, outcome, reason },
  };
  const stored: Exhibit = { ...exhibit, id };
  const { seq_no } = await recordOnCase(change, onCase, {
    kind: 'evidence.recorded',
    target: { type: 'evidence', id },
    action: { requested: check_type, actual: outcome },
    lineage: { source, ...(exhibit.connector && { connector_id: exhibit.connector }) },
    hashes: { evidence: hashJson(stored) },
    ...(change.actor.kind !== 'system' && { card, event: { kind: 'case.updated' } }),
  });
  await change.db
    .insertInto('evidence')
    .values({ id, seq_no, case_id: onCase.id, key, source, exhibit: JSON.stringify(stored) })
    .execute();
  return id;
}

// An ended case takes evidence too: a late failure is the kind that matters most.
export const postEvidence = command('postEvidence', async (change, { params, body }) => {
  const { actor, now } = change;
  const onCase = await findCase(change.db, params.id);
  const target = body.target.trim();
  // Whoever can claim is not independent, whatever other role it holds.
  const source = actor.roles.includes('agent') ? 'claimant' : 'verifier';
  const exhibit = { ...body, target, source, by: asActor(actor), at: now } as const;
  const key = `posted:${hashJson([actor.id, body.check_type, target])}`;
  const id = await recordEvidence(change, onCase, { key, exhibit });
  await doubtVerdict(change, onCase.id);
  return { id, at: now, passes: passes(exhibit) };
});

/** The way out when the check was wrong and the work was right. */
export const setEvidenceAside = command('setEvidenceAside', async (change, { params, body }) => {
  const claim = await findGoverningClaim(change.db, params.id);
  requireCurrent(claim, body);
  const standing = [...(await standingEvidence(change.db, claim.case_id))];
  const [key, exhibit] =
    standing.find(([, piece]) => piece.id === body.evidence_id && !piece.set_aside && !passes(piece)) ??
    badField('/evidence_id', 'not_a_failure', 'must be a failed check that still stands');
  if (exhibit.source === 'read_back') {
    badField(
      '/evidence_id',
      'read_back_stands',
      'is the read-back of a governed write. Correct the rows, or revert the write',
    );
  }
  const reason = body.reason.trim();
  const set_aside = `${change.actor.name} set it aside: ${reason}`;
  await recordEvidence(
    change,
    await findCase(change.db, claim.case_id),
    { key, exhibit: { ...exhibit, set_aside } },
    reason,
  );
  await doubtVerdict(change, claim.case_id);
  return readClaim(change, claim.id);
});
