import { blockersOf, stageOf, statusInWords } from '#core/cases/journey-rules.ts';
import { countOf, listOf } from '#core/text/words.ts';
import type { StageMove, StageNeed } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { Reaction } from '#server/platform/feature.ts';
import { badField, conflict, Problem } from '#server/platform/problem.ts';
import { recordOnCase } from '../cases/cards.ts';
import type { CaseRow } from '../cases/tables.ts';
import { readGate } from '#server/approval/gates/queries.ts';
import { manifestOfCase } from './manifests.ts';
import { readStages } from './queries.ts';

function refuseBlocked(stageName: string, blockers: StageNeed[]): void {
  if (blockers.length === 0) return;
  const errors = blockers.map((need) => ({
    pointer: '/stage',
    rule: `${need.kind}_${need.status}`,
    message: `the ${need.kind} “${need.name}” (key ${need.key}) ${statusInWords(need)}`,
  }));
  const causes = errors.map(({ message }) => message).join('; ');
  throw new Problem(409, 'stage_blocked', `${stageName} cannot be left yet: ${causes}.`, { errors });
}

export async function enterStage(change: Change, row: CaseRow, move: StageMove): Promise<void> {
  const manifest = await manifestOfCase(change.db, row.id);
  const from = stageOf(manifest, row.stage);
  if (move.from !== undefined && move.from !== from.key)
    conflict('stale_stage', `${row.id} has moved to ${from.name} meanwhile.`);
  if (from.next.length === 0) conflict('last_stage', `${from.name} is the last stage.`);
  if (!from.next.includes(move.stage))
    badField('/stage', 'not_next_stage', `must be ${listOf(from.next, 'or')}, after ${from.key}`);
  const stages = await readStages(change, row, manifest);
  refuseBlocked(from.name, stages.filter(({ state }) => state === 'current').flatMap(blockersOf));

  const to = stageOf(manifest, move.stage);
  const { seq_no, at } = await recordOnCase(change, row, {
    kind: 'case.stage_entered',
    target: { type: 'case', id: row.id },
    action: 'enter_stage',
    lineage: { stage: to.key, from_stage: from.key },
    versions: { manifest: manifest.version },
    card: { kind: 'stage', payload: { from: from.name, to: to.name, note: move.note?.trim() } },
    event: { kind: 'case.updated' },
  });
  await change.db.updateTable('cases').set({ stage: to.key }).where('id', '=', row.id).execute();
  await change.db.insertInto('stage_visits').values({ case_id: row.id, seq_no, at, stage: to.key }).execute();
}

/** Otherwise the requester could choose an easier decider, or fewer, than the manifest names. */
export const holdGatesToManifest: Reaction = {
  to: ['gate.opened'],
  async react(change, { target }) {
    const gate = await readGate(change, target.id);
    if (gate.key === null) return;
    const { gates } = await manifestOfCase(change.db, gate.case_id);
    const declared = gates.find(({ key }) => key === gate.key);
    if (!declared) return;
    const { name, role, approvals = 1 } = declared;
    if (gate.role !== role) badField('/role', 'weaker_gate', `must be ${role} for ${name}`);
    if (gate.approvals_required < approvals)
      badField(
        '/approvals_required',
        'weaker_gate',
        `is too low: ${name} needs ${countOf(approvals, 'approval')}`,
      );
  },
};
