import { riskOf, riskSourceOf } from '#core/review/gate-rules.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Gate, GateKind, NewGate } from '#generated/api.ts';
import { owningTeams } from '#server/people/index.ts';
import type { Change } from '#server/platform/context.ts';
import { conflict, Problem } from '#server/platform/problem.ts';
import { storeOnce } from '#server/platform/store/contents.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { addToInbox, findCase, recordOnCase, sendToTeams, type CaseRow } from '#server/work/index.ts';
import { advanceGate } from './advance-gate.ts';
import { digestOf, type PacketDigest } from './packet.task.ts';
import { readGateSummary } from './queries.ts';
import { indexGate } from './search.ts';

export const DEFAULT_LIFETIME_S = 7 * 86_400;

export interface GateRequest extends NewGate {
  kind: GateKind;
  supersedes?: string;
  needs_passkey?: true;
  /** Those that a rule names. Without any, it goes to the team that owns its connector, its case or its module. */
  teams?: readonly string[];
  connector?: string;
}

async function teamsFor(
  db: Database,
  caseId: string,
  { role = 'approver', teams = [], connector }: Pick<GateRequest, 'role' | 'teams' | 'connector'>,
): Promise<readonly string[]> {
  if (role !== 'approver') return [];
  return teams.length > 0 ? teams : owningTeams(db, { ...(await findCase(db, caseId)), connector });
}

export async function openGate(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  request: GateRequest,
  digest: PacketDigest = digestOf(request.packet),
): Promise<Gate> {
  const { db, actor, now } = change;
  const { kind, key, packet, role = 'approver', supersedes = null } = request;
  const teams = await teamsFor(db, onCase.id, request);
  const approvals_required = Math.max(request.approvals_required ?? 1, teams.length);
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
      ...Object.fromEntries(teams.map((team, index) => [`team_${index + 1}`, team])),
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
    teams: teams.join() || null,
    opened_seq: record.seq_no,
    requested_by: actor.id,
    opened_at: now,
  });
  await insertRows(db, 'gate_packets', {
    gate_id: id,
    packet: await storeOnce(db, onCase.id, packet, digest.json),
  });
  await addToInbox(change, { ...shared, kind: 'gate', deadline: expires_at });
  await sendToTeams(change, id, teams);
  const gate = { ...(await readGateSummary(change, id)), packet };
  await indexGate(change, gate, digest.words);
  return gate;
}

/** A revision asks the same role and teams for as many approvals, so that revising never lowers the bar. */
export async function reviseGate(
  change: Change,
  old: Gate,
  revision: Pick<GateRequest, 'packet' | 'expires_in_s' | 'teams' | 'connector'>,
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
  const { packet, expires_in_s, connector } = revision;
  // A revised write may fall under another rule or connector, whose teams then join the earlier ones.
  const teams = connector ? await teamsFor(change.db, old.case_id, revision) : (revision.teams ?? []);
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
      teams: [...new Set([...teams, ...(old.teams ?? []).map(({ id }) => id)])],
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
