import { allowsAction, CASE_RULES, hasEnded } from '#core/cases/case-rules.ts';
import type { CaseAction, LedgerRecordKind } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { Input } from '#server/platform/handlers.ts';
import { badField, conflict } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { findAssignees } from './assignees.ts';
import { recordOnCase } from './cards.ts';
import { setCaseType } from './set-case-type.ts';
import type { CaseRow } from './tables.ts';

const RECORD_KINDS: Record<CaseAction, LedgerRecordKind> = {
  assign: 'case.assigned',
  pause: 'case.paused',
  resume: 'case.resumed',
  close: 'case.closed',
  cancel: 'case.cancelled',
  reopen: 'case.reopened',
};

type Request = Omit<Input<'actOnCase'>['body'], 'row_version'>;

/** Whatever else must hold, or must end with the case, hangs on the record as a reaction. */
export async function actOnCase(
  change: Change,
  row: CaseRow,
  { action, reason, ...wanted }: Request,
): Promise<void> {
  const { to: state = row.state, needsReason } = CASE_RULES[action];
  if (!allowsAction(row.state, action))
    conflict('wrong_state', `You cannot ${action} a case that is ${row.state}.`);
  if (needsReason && !reason) badField('/reason', 'reason_required', `is required to ${action} a case`);

  const assignees = action === 'assign' ? await findAssignees(change.db, wanted) : {};
  const type = action === 'assign' ? await setCaseType(change, row, wanted.case_type) : undefined;
  if (action === 'assign' && !type && Object.keys(assignees).length === 0) {
    badField('/owner_id', 'assignee_required', 'or agent_id is required to assign a case');
  }
  await updateRow(change.db, 'cases', row.id, {
    state,
    row_version: row.row_version + 1,
    ...(action === 'assign' && {
      owner_id: wanted.owner_id,
      agent_id: wanted.agent_id,
      team_id: wanted.team_id,
    }),
    // Whoever chooses the case's agent afresh takes off the one that opened it.
    ...(assignees.agent !== undefined && wanted.agent_id !== row.agent_id && { opening_agent_id: null }),
  });
  await recordOnCase(change, row, {
    kind: RECORD_KINDS[action],
    target: { type: 'case', id: row.id },
    action,
    lineage: {
      ...(assignees.owner && { owner_id: assignees.owner.id }),
      ...(assignees.agent && { agent_id: assignees.agent.id }),
      ...(assignees.team && { team_id: assignees.team.id }),
      ...(type && { case_type: type.key, stage: type.entry_stage }),
    },
    card: { kind: 'case', payload: { action, text: reason?.trim(), ...assignees, case_type: type?.name } },
    event: { kind: hasEnded(state) ? 'case.closed' : 'case.updated' },
  });
}
