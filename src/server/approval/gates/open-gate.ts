import { riskOf, riskSourceOf } from '#core/review/gate-rules.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Gate, GateKind, NewGate } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { conflict, Problem } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { addToInbox, recordOnCase, type CaseRow } from '#server/work/index.ts';
import { advanceGate } from './advance-gate.ts';
import { digestOf, type PacketDigest } from './packet.task.ts';
import { readGateSummary } from './queries.ts';
import { indexGate } from './search.ts';

export const DEFAULT_LIFETIME_S = 7 * 86_400;

export interface GateRequest extends NewGate {
  kind: GateKind;
  supersedes?: string;
  needs_passkey?: true;
}

export async function openGate(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  request: GateRequest,
  digest: PacketDigest = digestOf(request.packet),
): Promise<Gate> {
  const { db, actor, now } = change;
  const { kind, key, packet, role = 'approver', approvals_required = 1, supersedes = null } = request;
  const id = await change.nextId('GT');
  const title = packet.title.trim();
  const expires_at = secondsAfter(now, request.expires_in_s ?? DEFAULT_LIFETIME_S);
  const shared = {
    id,
    role,
    title,
    risk: riskOf(packet),
    risk_source: riskSourceOf({ kind, packet }),
    case_id: onCase.id,
    row_version: 1,
    artefact_hash: digest.hash,
  };

  const record = await recordOnCase(change, onCase, {
    kind: 'gate.opened',
    target: { type: 'gate', id },
    action: 'open',
    lineage: {
      gate_kind: kind,
      ...(supersedes && { supersedes }),
      ...(request.needs_passkey && { passkey: 'demanded' }),
    },
    counts: { approvals_required },
    hashes: { artefact: shared.artefact_hash },
    card: { kind: 'gate', payload: { gate_id: id, title, supersedes } },
    event: { kind: 'gate.opened', gate_id: id },
    alsoTo: [`gates:${role}`],
  });
  await insertRows(db, 'gates', {
    ...shared,
    kind,
    key,
    approvals_required,
    supersedes,
    expires_at,
    state: 'open',
    needs_passkey: Number(request.needs_passkey ?? false),
    opened_seq: record.seq_no,
    requested_by: actor.id,
    opened_at: now,
  });
  await insertRows(db, 'gate_packets', { gate_id: id, packet: digest.json });
  await addToInbox(change, { ...shared, kind: 'gate', deadline: expires_at });
  const gate = { ...(await readGateSummary(change, id)), packet };
  await indexGate(change, gate, digest.words);
  return gate;
}

/** A revision asks the same role for as many approvals, so that revising never lowers the bar. */
export async function reviseGate(
  change: Change,
  old: Gate,
  revision: Pick<NewGate, 'packet' | 'expires_in_s'>,
  digest?: PacketDigest,
): Promise<Gate> {
  if (old.requested_by.id !== change.actor.id) {
    throw new Problem(
      403,
      'not_requester',
      `Only ${old.requested_by.name}, who opened this gate, can revise it.`,
      { holders: [old.requested_by] },
    );
  }
  if (old.superseded_by)
    conflict('gate_superseded', `${old.id} was already superseded by ${old.superseded_by}.`);
  if (old.state === 'approved')
    conflict('gate_not_open', `${old.id} is approved. Open a new gate for anything else.`);

  const { kind, role, approvals_required, needs_passkey, key } = old;
  const { packet, expires_in_s } = revision;
  const revised = await openGate(
    change,
    old.case,
    {
      packet,
      expires_in_s,
      kind,
      role,
      approvals_required,
      needs_passkey,
      key: key ?? undefined,
      supersedes: old.id,
    },
    digest,
  );
  // A rejection or an expiry stays on show: the revision follows it and does not replace it.
  const state = old.state === 'open' || old.state === 'changes_requested' ? 'superseded' : old.state;
  await advanceGate(
    change,
    old,
    { state, superseded_by: revised.id },
    {
      kind: 'gate.superseded',
      action: 'supersede',
      lineage: { superseded_by: revised.id },
      event: 'gate.withdrawn',
    },
  );
  return revised;
}
