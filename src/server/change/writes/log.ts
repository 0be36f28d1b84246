import { consequenceOf } from '#core/writes/consequence.ts';
import { effectOf } from '#core/writes/effect.ts';
import { factsOf, rowsOf } from '#core/writes/facts.ts';
import type { PolicyFacts } from '#core/writes/policy.ts';
import type { Permission } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { storeOnce } from '#server/platform/store/contents.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { CaseRow } from '#server/work/index.ts';
import { classesSeenBy } from '../connectors/registry.ts';
import { recordWrite } from './advance.ts';
import { keepPages } from './effects.ts';
import { agentIdOf } from './judge.ts';
import type { Proposal } from './proposal.ts';
import { contentsOf, findWrite } from './queries.ts';
import type { WriteRow } from './tables.ts';

export async function logProposal(
  change: Change,
  onCase: CaseRow,
  { blank, rehearsed, shapeId, target }: Proposal,
  permission: Permission,
): Promise<WriteRow> {
  const { packet = blank, pages = [], checks = [], findings = [] } = rehearsed ?? {};
  const known = {
    id: await change.nextId('WR'),
    title: packet.title,
    consequence: consequenceOf(packet),
    case_id: onCase.id,
    module: onCase.module,
    connector_id: packet.shape.connector,
    form: packet.shape.form,
    packet_hash: packet.packet_hash,
    shape_id: shapeId,
    agent_id: agentIdOf(change),
    reverts: packet.reverts ?? null,
  };
  const { id, title, consequence } = known;
  const { rule, effect } = permission;
  const { seq_no } = await recordWrite(change, known, {
    kind: 'write.proposed',
    action: { requested: 'propose', actual: effect },
    lineage: rule && { [rule.waived ? 'waived_rule' : 'rule']: `${rule.policy}/${rule.id}` },
    counts: { rows: rowsOf(packet) },
    hashes: { shape: packet.shape_hash },
    card: { kind: 'write', payload: { write_id: id, title, consequence } },
  });
  const proposal = {
    proposed_seq: seq_no,
    proposed_by: change.actor.id,
    proposed_at: change.now,
    target_hash: target?.targetHash ?? null,
    target_identity: rehearsed?.identity ?? null,
    masked_since: target?.masks.since ?? null,
    unmasked: JSON.stringify(classesSeenBy(change.actor, target?.masks.classes ?? [])),
  };
  await insertRows(change.db, 'writes', {
    ...known,
    ...proposal,
    state: 'gated',
    row_version: 0,
    attempts: 0,
    interruptions: 0,
  });
  const keep = (value: unknown): Promise<string> => storeOnce(change.db, known.case_id, value);
  // By itself too, since the effect that the write then has should be the same.
  if (packet.effect) await keep(packet.effect);
  await insertRows(change.db, 'write_contents', {
    write_id: id,
    packet: await keep(packet),
    checks: await keep(checks),
    permission: await keep(permission),
    findings: JSON.stringify(findings),
    changes: '[]',
    drift: '[]',
    effect: 'null',
    output: 'null',
  });
  await keepPages(change.db, { effect: effectOf(packet), pages });
  return findWrite(change.db, id);
}

/** The facts on which policy judged a write. */
export async function factsOfWrite(db: Database, { id, module, agent_id }: WriteRow): Promise<PolicyFacts> {
  const { packet, findings } = await contentsOf(db, id);
  return factsOf(packet, { module, agent: agent_id ?? '', findings });
}

/** The newest proposals, with the facts on which policy judged them. */
export async function recentOperations(
  db: Database,
  limit: number,
): Promise<(WriteRow & { facts: PolicyFacts })[]> {
  const rows = await db
    .selectFrom('writes')
    .selectAll()
    .where('id', 'in', db.selectFrom('write_contents').select('write_id'))
    .orderBy('proposed_seq', 'desc')
    .limit(limit)
    .execute();
  return Promise.all(rows.map(async (row) => ({ ...row, facts: await factsOfWrite(db, row) })));
}
