import { hashJson } from '#core/json/hash.ts';
import { approvalsOf, decidersOf, obstacleToDeciding, stateAfter } from '#core/review/gate-rules.ts';
import { listOf, spaced } from '#core/text/words.ts';
import type { Gate } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import { actorOf } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import type { Input } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { excuseFromItem, takeTeamTurn } from '#server/work/index.ts';
import { advanceGate } from './advance-gate.ts';
import { readGate } from './queries.ts';
import { requireSignature } from './signatures.ts';

function describeOutcome({ id, state, decisions, superseded_by, end_reason }: Gate): string {
  if (state === 'superseded') return `${id} was superseded by ${superseded_by}.`;
  if (state === 'expired') return end_reason ? `${id} was withdrawn. ${end_reason}` : `${id} has expired.`;
  const names = decidersOf({ state, decisions }).map(({ name }) => name);
  return `${listOf(names, 'and')} ${names.length > 1 ? 'have' : 'has'} already decided ${id}: ${spaced(state)}.`;
}

export async function decideGate(
  change: Change,
  id: string,
  shown: Input<'decideGate'>['body'],
): Promise<Gate> {
  const { db, actor, now } = change;
  const { decision, assertion } = shown;
  const reason = shown.reason?.trim();
  const gate = await readGate(change, id);

  await change.requireRole(gate.role);
  await requireSecondPerson(change, gate.requested_by.id, gate.role);
  // Whose turn it is, is worked out afresh below.
  const obstacle = obstacleToDeciding({ ...gate, turn: undefined }, actor);
  if (obstacle === 'already_approved')
    conflict(obstacle, 'You have approved this gate. It needs someone else now.');
  if (obstacle) conflict(obstacle, describeOutcome(gate));
  requireCurrent(gate, shown);
  if (decision !== 'approve' && !reason)
    badField('/reason', 'reason_required', 'is required unless you approve');

  const turn = await takeTeamTurn(change, id);
  const stands_in_for = turn?.stands_in_for ? await actorOf(db, turn.stands_in_for) : undefined;
  const passkey_id = await requireSignature(change, gate, decision, assertion);

  const state = stateAfter(gate, decision);
  const { seq_no } = await advanceGate(
    change,
    gate,
    { state },
    {
      kind: 'gate.decided',
      action: { requested: decision, actual: state },
      lineage: { ...turn, ...(passkey_id && { passkey_id }) },
      ...(passkey_id && { hashes: { assertion: hashJson(assertion) } }),
      counts: {
        approvals: approvalsOf(gate) + Number(decision === 'approve'),
        approvals_required: gate.approvals_required,
      },
      card: { kind: 'decision', payload: { gate_id: id, title: gate.title, state, reason, stands_in_for } },
      event: 'gate.decided',
    },
  );
  await insertRows(db, 'gate_decisions', {
    gate_id: id,
    principal_id: actor.id,
    seq_no,
    decision,
    reason,
    assertion: assertion && JSON.stringify(assertion),
    team_id: turn?.team_id,
    stands_in_for: turn?.stands_in_for,
    at: now,
  });
  await excuseFromItem(change, id, actor.id);
  return readGate(change, id);
}
