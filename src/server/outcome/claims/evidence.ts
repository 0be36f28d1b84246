import type { EvidenceItem } from '#core/claims/weigh.ts';
import { canonicalJson, hashJson } from '#core/json/hash.ts';
import type { EvidenceCard } from '#generated/api.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, requireCurrent } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCase, recordOnCase, type CaseRow } from '#server/work/index.ts';
import { findGoverningClaim, readClaim } from './queries.ts';
import { recheckVerdict } from './verdicts.ts';

/** The result of one check, and the key under which it replaces that check's last. */
export interface Observation {
  key: string;
  item: Omit<EvidenceItem, 'id'>;
  /** What it was said to cover, and does not. */
  misses?: string[];
}

export function passes({ expected, observed_value }: Observation['item']): boolean {
  return canonicalJson(expected) === canonicalJson(observed_value);
}

/** The newest result of each check ever made on the case. Evidence belongs to the case, so a new claim sheds none. */
export async function standingEvidence(db: Database, caseId: string): Promise<Map<string, EvidenceItem>> {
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
  return new Map(rows.map(({ key, exhibit }) => [key, JSON.parse(exhibit) as EvidenceItem]));
}

/** A check by the server shows on the claim's card. What anyone else does has a card of its own. */
export async function recordEvidence(
  change: Change,
  onCase: CaseRow,
  { key, item }: Observation,
  reason?: string,
): Promise<string> {
  const id = await change.nextId('EV');
  const { check_type, target, source } = item;
  const outcome = item.set_aside ? 'set_aside' : passes(item) ? 'passed' : 'failed';
  const card: EvidenceCard = {
    kind: 'evidence',
    payload: { evidence_id: id, check_type, target, outcome, reason },
  };
  const stored: EvidenceItem = { ...item, id };
  const { seq_no } = await recordOnCase(change, onCase, {
    kind: 'evidence.recorded',
    target: { type: 'evidence', id },
    action: { requested: check_type, actual: outcome },
    lineage: { source, ...(item.connector && { connector_id: item.connector }) },
    hashes: { evidence: hashJson(stored) },
    ...(change.actor.kind !== 'system' && { card, event: { kind: 'case.updated' } }),
  });
  await insertRows(change.db, 'evidence', {
    id,
    seq_no,
    case_id: onCase.id,
    key,
    source,
    exhibit: JSON.stringify(stored),
  });
  return id;
}

// An ended case takes evidence too: a late failure is the kind that matters most.
export const postEvidence = command('postEvidence', async (change, { params, body }) => {
  const { actor, now } = change;
  const onCase = await findCase(change.db, params.id);
  const target = body.target.trim();
  // Whoever can claim is not independent, whatever other role it holds.
  const source = actor.roles.includes('agent') ? 'claimant' : 'verifier';
  const item = { ...body, target, source, by: asActor(actor), at: now } as const;
  const key = `posted:${hashJson([actor.id, body.check_type, target])}`;
  const id = await recordEvidence(change, onCase, { key, item });
  await recheckVerdict(change, onCase.id);
  return { id, at: now, passes: passes(item) };
});

/** The way out when the check was wrong and the work was right. */
export const setEvidenceAside = command('setEvidenceAside', async (change, { params, body }) => {
  const claim = await findGoverningClaim(change.db, params.id);
  requireCurrent(claim, body);
  const standing = [...(await standingEvidence(change.db, claim.case_id))];
  const [key, item] =
    standing.find(([, piece]) => piece.id === body.evidence_id && !piece.set_aside && !passes(piece)) ??
    badField('/evidence_id', 'not_a_failure', 'must be a failed check that still stands');
  if (item.source === 'read_back') {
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
    { key, item: { ...item, set_aside } },
    reason,
  );
  await recheckVerdict(change, claim.case_id);
  return readClaim(change, claim.id);
});

export async function storedEvidence(db: Database, id: string): Promise<EvidenceItem | undefined> {
  const row = await db.selectFrom('evidence').select('exhibit').where('id', '=', id).executeTakeFirst();
  return row && (JSON.parse(row.exhibit) as EvidenceItem);
}
