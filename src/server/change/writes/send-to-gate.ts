import type { Gate, Permission, WriteGatePacket } from '#generated/api.ts';
import { openGate, reviseGate } from '#server/approval/index.ts';
import type { Change } from '#server/platform/context.ts';
import { updateWrite } from './advance.ts';
import type { Proposal } from './proposal.ts';
import type { WriteRow } from './tables.ts';

export async function sendToGate(
  change: Change,
  write: WriteRow,
  { blank, rehearsed }: Proposal,
  permission: Permission,
  revises?: Gate,
): Promise<void> {
  const rule = permission.rule?.waived ? undefined : permission.rule;
  const shown: WriteGatePacket = {
    title: blank.title,
    risk: rule?.risk ?? 'medium',
    write_id: write.id,
    write: rehearsed?.packet ?? blank,
    checks: rehearsed?.checks ?? [],
    why_gated: permission.effect === 'gate' ? permission.reason : 'It revises a write that was at a gate.',
    ...(Object.keys(rehearsed?.history ?? {}).length > 0 && { history: rehearsed?.history }),
    ...(rule?.risk && { rule: { policy: rule.policy, id: rule.id } }),
  };
  const approvals_required = Math.max(rule?.approvals ?? 1, revises?.approvals_required ?? 1);
  const needs_passkey = rule?.passkey === true || revises?.needs_passkey === true || undefined;
  const request = { packet: shown, teams: rule?.teams, connector: write.connector_id };
  const gate = await (revises
    ? reviseGate(change, { ...revises, approvals_required, needs_passkey }, request)
    : openGate(
        change,
        { id: write.case_id, module: write.module },
        { ...request, kind: 'write', approvals_required, needs_passkey },
      ));
  await updateWrite(change, write, { gate_id: gate.id });
}
