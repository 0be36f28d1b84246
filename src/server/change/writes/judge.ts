import { describeViolation } from '#core/text/violation.ts';
import { audit } from '#core/writes/auditor.ts';
import { factsOf, needsOf } from '#core/writes/facts.ts';
import type { Permission, WriteCheck, WritePacket } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import type { CaseRow } from '#server/work/index.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';
import { permissionFor } from '../policies/permission.ts';
import { standingOf } from '../shapes/queries.ts';
import type { Proposal, Refusal } from './proposal.ts';

export function agentIdOf({ actor }: Reader): string | null {
  return actor.kind === 'agent' ? actor.id : null;
}

export async function auditNow(
  reader: Reader,
  packet: WritePacket,
  shapeId: string | null,
): Promise<WriteCheck[]> {
  return audit(packet, {
    now: reader.now,
    standing: shapeId === null ? 'under_this_gate' : await standingOf(reader.db, shapeId),
  });
}

export function refusalByAuditor(checks: readonly WriteCheck[]): Refusal | undefined {
  const violations = checks.flatMap((check) => check.violations);
  const [first] = violations;
  return (
    first && {
      code: first.rule,
      reason: `The auditor refused it: ${violations.map(describeViolation).join('; ')}.`,
    }
  );
}

export function refusalByPipeline({ effect, stage, reason }: Permission): Refusal | undefined {
  return effect === 'deny' ? { code: `denied_by_${stage}`, reason } : undefined;
}

/** Runs the permission pipeline on as much as is known of a proposal: after its dry run, on its whole effect. */
export async function judge(
  reader: Reader,
  onCase: CaseRow,
  { blank, target, uses, rehearsed, refusal }: Proposal,
): Promise<Permission> {
  const module = onCase.module;
  const agent_id = agentIdOf(reader);
  const packet = rehearsed?.packet ?? blank;
  await refuseIfStopped(reader, { module, agent_id, connector_id: packet.shape.connector });
  const byTarget = refusal?.code === 'out_of_scope' ? refusal.reason : undefined;
  return permissionFor(reader, {
    target,
    facts: factsOf(packet, { module, agent: agent_id ?? '', findings: rehearsed?.findings ?? [] }, uses),
    needs: needsOf(packet, uses),
    isPartial: !rehearsed && packet.steps.some(({ kind }) => kind === 'statement' || kind === 'restore'),
    caseId: onCase.id,
    outOfScope: onCase.state === 'paused' ? `${onCase.id} is paused.` : byTarget,
  });
}

/** SQL can copy or test a column as well as a read can, so a rule that denies reading it denies that too. */
async function refusalOfReading(
  reader: Reader,
  { id, module }: CaseRow,
  { blank, target, uses }: Proposal,
): Promise<Refusal | undefined> {
  if (!uses?.read?.length) return undefined;
  const facts = factsOf(blank, { module, agent: agentIdOf(reader) ?? '', findings: [] }, uses);
  return refusalByPipeline(
    await permissionFor(reader, {
      target,
      facts: { ...facts, form: '', operations: ['read'], columns: uses.read },
      needs: { operations: [], tables: [] },
      isPartial: true,
      caseId: id,
    }),
  );
}

/** Refuses what is already sure to be refused: first without asking the target anything, then by what the steps name. */
export async function screen(reader: Reader, onCase: CaseRow, proposal: Proposal): Promise<Proposal> {
  const checks = (await auditNow(reader, proposal.blank, proposal.shapeId)).filter(
    ({ rule }) => rule !== 'counts_match',
  );
  const refusal = refusalByPipeline(await judge(reader, onCase, proposal)) ?? refusalByAuditor(checks);
  const inspected = refusal ? undefined : await proposal.target?.connector.inspect?.(proposal.blank.steps);
  if (!inspected?.ok) return { ...proposal, refusal: refusal ?? inspected?.refusal };
  const read = { ...proposal, uses: inspected.value };
  return {
    ...read,
    refusal:
      refusalByPipeline(await judge(reader, onCase, read)) ?? (await refusalOfReading(reader, onCase, read)),
  };
}
