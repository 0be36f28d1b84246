import { formatBytes, LIMITS } from '../../../core/limits.ts';
import { describeViolation } from '../../../core/violation.ts';
import { audit } from '../../../core/writes/auditor.ts';
import { evaluateCounts } from '../../../core/writes/counts.ts';
import { describeDrift } from '../../../core/writes/drift.ts';
import { sealPacket, type PacketContent } from '../../../core/writes/packet.ts';
import { checkArguments } from '../../../core/writes/parameters.ts';
import { changedSince, type Applied } from '../../../core/writes/teardown.ts';
import type { Permission, WriteCheck, WritePacket } from '../../../generated/api.ts';
import type { Reader } from '../../platform/context.ts';
import { badField, refuseInvalid } from '../../platform/problem.ts';
import type { CaseRow } from '../cases/tables.ts';
import { findConnector } from '../connectors/registry.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';
import { permissionFor } from '../policies/permission.ts';
import { standingOf } from '../shapes/queries.ts';
import type { Outcome } from './advance.ts';
import { factsOfWrite } from './log.ts';

export type Refusal = Pick<Outcome, 'code' | 'drift'> & { reason: string };

export interface Draft extends Omit<
  PacketContent,
  'case_type' | 'proposed_at' | 'one_off' | 'counts' | 'changes'
> {
  /** Null for a shape that has no standing approval. */
  shapeId: string | null;
  /** For a revert: the write whose rows must be as it left them. */
  undoes?: Applied;
}

export interface Rehearsal {
  packet: WritePacket;
  shapeId: string | null;
  targetHash: string | null;
  checks: WriteCheck[];
  refusal?: Refusal;
}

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

export async function permissionToPropose(
  reader: Reader,
  onCase: CaseRow,
  packet: WritePacket,
): Promise<Permission> {
  const by = { module: onCase.module, agent_id: agentIdOf(reader) };
  await refuseIfStopped(reader, { ...by, connector_id: packet.shape.connector });
  const outOfScope = onCase.state === 'paused' ? `${onCase.id} is paused.` : undefined;
  return permissionFor(reader, { facts: factsOfWrite(by, packet), caseId: onCase.id, outOfScope });
}

function countsOf({ shape, parameters }: Pick<Draft, 'shape' | 'parameters'>): number[] {
  refuseInvalid(checkArguments(shape, parameters), 422, 'invalid_parameters');
  const counted = evaluateCounts(shape, parameters);
  return 'counts' in counted
    ? counted.counts
    : badField('/parameters', 'counts_match', `give no count: ${counted.fault}`);
}

/** Builds a packet around a dry run. What could never run does not touch the target, and learns none of its rows. */
export async function rehearse(
  reader: Reader,
  onCase: CaseRow,
  { shapeId, undoes, ...draft }: Draft,
): Promise<Rehearsal> {
  const content = {
    ...draft,
    case_type: onCase.case_type,
    proposed_at: reader.now,
    one_off: shapeId === null,
    counts: countsOf(draft),
  };
  const blank = sealPacket({
    ...content,
    changes: draft.shape.steps.map(() => ({ columns: [], rows: [], indirect: 0 })),
  });
  const target = await findConnector(reader, draft.shape.connector);
  const unrehearsed = { packet: blank, shapeId, targetHash: target?.targetHash ?? null, checks: [] };

  const beforeCounts = (await auditNow(reader, blank, shapeId)).filter(({ rule }) => rule !== 'counts_match');
  const early =
    refusalByPipeline(await permissionToPropose(reader, onCase, blank)) ?? refusalByAuditor(beforeCounts);
  if (early || !target) return { ...unrehearsed, refusal: early };

  const dryRun = await target.connector.dryRun(blank.steps);
  if (!dryRun.ok)
    return {
      ...unrehearsed,
      refusal: { ...dryRun.refusal, reason: `The dry run failed. ${dryRun.refusal.reason}` },
    };
  if (Buffer.byteLength(JSON.stringify(dryRun.value)) > LIMITS.jsonBodyBytes) {
    const reason = `Its rows are above the limit of ${formatBytes(LIMITS.jsonBodyBytes)} for one write.`;
    return { ...unrehearsed, refusal: { code: 'too_large', reason } };
  }

  const packet = sealPacket({ ...content, ...dryRun.value });
  const checks = await auditNow(reader, packet, shapeId);
  const drift = undoes ? changedSince(undoes, packet) : [];
  const refusal =
    drift.length > 0
      ? { code: 'rows_changed', reason: describeDrift(drift), drift }
      : refusalByAuditor(checks);
  return { ...unrehearsed, packet, checks, refusal };
}
