import { holdsAny } from '#core/access/roles.ts';
import { hashJson } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { storedTime } from '#core/time/stored-time.ts';
import type { Exception, LedgerRecord } from '#generated/api.ts';
import { forbid, requireSecondPerson } from '#server/platform/auth/access.ts';
import type { Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { command, type Input } from '#server/platform/handlers.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { addToInbox, excuseFromItem, notify, updateInboxItem } from '#server/work/index.ts';
import { findTarget } from '../kill-switch/targets.ts';
import { policiesInForce } from '../policies/in-force.ts';
import { LIVE_STATES, readException } from './queries.ts';
import type { ExceptionRow } from './tables.ts';
import { waivableRule } from './waived-rule.ts';

const LONGEST_DAYS = 90;

function recordException(
  change: Change,
  { id, terms }: Pick<Exception, 'id' | 'terms'>,
  action: LedgerEntry['action'],
): Promise<LedgerRecord> {
  return recordControlChange(change, {
    target: { type: 'exception', id },
    action,
    lineage: { rule: terms.rule, scope: terms.scope, scope_id: terms.target },
    hashes: { artefact: hashJson(terms) },
  });
}

/** An update that gives it a new state ends its wait. */
export async function updateException(
  change: Change,
  exception: Exception,
  action: LedgerEntry['action'],
  columns: Partial<ExceptionRow>,
): Promise<Exception> {
  const { id } = exception;
  const row_version = exception.row_version + 1;
  await updateRow(change.db, 'exceptions', id, { ...columns, row_version });
  await updateInboxItem(change, id, { row_version, ...(columns.state && { state: 'settled' }) });
  await recordException(change, exception, action);
  return readException(change, id);
}

export const requestException = command('requestException', async (change, { body }) => {
  const { db, actor, now } = change;
  const { scope } = body;
  const rule = body.rule.trim();
  const waives =
    waivableRule(await policiesInForce(db), rule) ??
    badField(
      '/rule',
      'not_waivable',
      'must name a gate or hold rule in force, as policy/rule. Nothing lifts a deny',
    );
  const { id: target, name: target_name } = await findTarget(db, scope, body.target);
  const expires_at = storedTime(body.expires_at);
  if (expires_at <= now || expires_at > secondsAfter(now, LONGEST_DAYS * 86_400)) {
    badField('/expires_at', 'expiry_out_of_range', `must be within the next ${LONGEST_DAYS} days`);
  }

  const id = await change.nextId('EX');
  const terms = { rule, waives, scope, target, target_name, reason: body.reason.trim(), expires_at };
  const { seq_no } = await recordException(change, { id, terms }, 'request');
  await insertRows(db, 'exceptions', {
    id,
    rule,
    scope,
    target,
    expires_at,
    terms: JSON.stringify(terms),
    state: 'pending',
    row_version: 1,
    requested_seq: seq_no,
    requested_by: actor.id,
    requested_at: now,
  });
  await addToInbox(change, {
    id,
    kind: 'exception',
    role: 'approver',
    title: `Waive ${rule} for ${target_name}`,
    risk: waives.effect === 'gate' ? 'high' : 'medium',
    deadline: expires_at,
    row_version: 1,
    artefact_hash: hashJson(terms),
  });
  return readException(change, id);
});

/** Waiving a rule takes as many people as the rule asks for, or it would be a way round the second of them. */
async function approve(change: Change, exception: Exception, reason?: string): Promise<Exception> {
  const { actor, now } = change;
  const { id, terms } = exception;
  if (exception.rule_changed)
    conflict('rule_changed', `${terms.rule} has changed since this was asked for. It needs a new request.`);
  const given = [...exception.approvals.map(({ by, at }) => ({ by: by.id, at })), { by: actor.id, at: now }];
  const approvals = JSON.stringify(given);
  if (given.length < terms.waives.approvals) {
    await excuseFromItem(change, id, actor.id);
    return updateException(
      change,
      exception,
      { requested: 'approve', actual: 'approve_in_part' },
      { approvals },
    );
  }
  const decided = { decided_by: actor.id, decided_at: now, outcome_reason: reason };
  return updateException(change, exception, 'approve', { ...decided, approvals, state: 'active' });
}

async function reject(change: Change, exception: Exception, reason?: string): Promise<Exception> {
  const { actor, now } = change;
  const { id, terms, requested_by } = exception;
  if (!reason) badField('/reason', 'reason_required', 'is required unless you approve');
  await notify(change, {
    to: [requested_by.id],
    about: id,
    tone: 'warn',
    title: `${actor.name} refused to waive ${terms.rule} for ${terms.target_name}`,
    text: reason,
    link: { path: `/control/exceptions/${id}`, label: 'Open the exception' },
  });
  const decided = { decided_by: actor.id, decided_at: now, outcome_reason: reason };
  return updateException(change, exception, 'reject', { ...decided, state: 'rejected' });
}

export async function decideException(
  change: Change,
  id: string,
  { decision, reason, ...shown }: Input<'decideException'>['body'],
): Promise<Exception> {
  const exception = await readException(change, id);
  await requireSecondPerson(change, exception.requested_by.id, 'approver');
  if (exception.state !== 'pending') conflict('not_pending', `${id} is already ${exception.state}.`);
  requireCurrent(exception, shown);
  if (exception.approvals.some(({ by }) => by.id === change.actor.id))
    conflict('already_approved', 'You have approved this. It waits for another approver.');
  return (decision === 'approve' ? approve : reject)(change, exception, reason?.trim());
}

export const revokeException = command('revokeException', async (change, { params: { id }, body }) => {
  const { actor } = change;
  const exception = await readException(change, id);
  if (exception.requested_by.id !== actor.id && !holdsAny(actor, ['admin', 'approver'])) {
    await forbid(
      change,
      ['admin', 'approver'],
      'forbidden',
      'Only an admin, an approver or whoever asked for it can end it.',
    );
  }
  if (!LIVE_STATES.includes(exception.state)) conflict('wrong_state', `${id} is already ${exception.state}.`);
  requireCurrent(exception, body);
  return updateException(change, exception, 'revoke', {
    state: 'revoked',
    revoked_by: actor.id,
    outcome_reason: body.reason.trim(),
  });
});
