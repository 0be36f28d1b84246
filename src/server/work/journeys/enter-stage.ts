import { blockersOf, stageOf, statusInWords } from '#core/cases/journey-rules.ts';
import { listOf } from '#core/text/words.ts';
import type { StageMove, StageNeed } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { badField, conflict, Problem } from '#server/platform/problem.ts';
import { recordOnCase } from '../cases/cards.ts';
import { setStage } from '../cases/set-case-type.ts';
import type { CaseRow } from '../cases/tables.ts';
import { manifestOfCase } from './manifest-of-case.ts';
import { readStages } from './queries.ts';
import { inputsOfStage } from './stage-inputs.ts';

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
  const lacking = (await inputsOfStage(change.db, row, manifest, to.key)).flatMap(({ key, id }) =>
    id ? [] : key,
  );
  if (lacking.length > 0)
    conflict('stage_blocked', `${to.name} cannot be entered without the paper ${listOf(lacking, 'and')}.`);
  const { seq_no, at } = await recordOnCase(change, row, {
    kind: 'case.stage_entered',
    target: { type: 'case', id: row.id },
    action: 'enter_stage',
    lineage: { stage: to.key, from_stage: from.key },
    versions: { manifest: manifest.version },
    card: { kind: 'stage', payload: { from: from.name, to: to.name, note: move.note?.trim() } },
    event: { kind: 'case.updated' },
  });
  await setStage(change, row.id, to.key);
  await change.db.insertInto('stage_visits').values({ case_id: row.id, seq_no, at, stage: to.key }).execute();
}
