import type { Uses } from '#connectors/index.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { evaluateCounts } from '#core/writes/counts.ts';
import { sealPacket, type PacketContent } from '#core/writes/packet.ts';
import { checkArguments } from '#core/writes/parameters.ts';
import type { StoredEffect } from '#core/writes/stored-effect.ts';
import type { WriteCheck, WriteHistory, WritePacket, WriteShape } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { badField, refuseInvalid } from '#server/platform/problem.ts';
import type { CaseRow } from '#server/work/index.ts';
import type { FoundConnector } from '../connectors/registry.ts';
import type { Outcome } from './advance.ts';

export type Refusal = Pick<Outcome, 'code' | 'drift'> & { reason: string };

/** A write as it was asked for. */
export interface Draft extends Pick<
  PacketContent,
  'title' | 'why' | 'uncertainties' | 'reverts' | 'shape' | 'parameters'
> {
  /** Null for a shape that has no standing approval. */
  shapeId: string | null;
  /** The write at a gate that it revises. */
  supersedes?: string;
  /** For a revert: the effect that it takes back. */
  restores?: StoredEffect;
}

/** A write on its way to being logged. Each step adds what it has found. */
export interface Proposal extends Pick<Draft, 'shapeId' | 'supersedes' | 'restores'> {
  /** The packet before its dry run, with no rows. */
  blank: WritePacket;
  /** The connector as it was when the write was proposed. */
  target: FoundConnector | undefined;
  /** What its steps say that they use, as the target reads them. */
  uses?: Uses;
  rehearsed?: {
    packet: WritePacket;
    pages: string[];
    checks: WriteCheck[];
    history: WriteHistory;
    findings: string[];
    identity: string | null;
  };
  refusal?: Refusal;
}

/** Longer than its gate stays open, with room to wait out a stop. */
const OWN_SHAPE_LIFETIME_S = 14 * 86_400;

/** The shape of a write that is not meant to be repeated: plain SQL, or a revert. */
export function shapeForOnce(
  { now }: Reader,
  { case_type }: CaseRow,
  own: Pick<WriteShape, 'name' | 'title' | 'connector' | 'form' | 'steps'>,
): WriteShape {
  return {
    schema_version: 1,
    ...own,
    parameters: {},
    case_types: [case_type],
    expires_at: secondsAfter(now, OWN_SHAPE_LIFETIME_S),
  };
}

export function countsOf(
  { shape, parameters }: Pick<Draft, 'shape' | 'parameters'>,
  matched: number[] = [],
): number[] {
  const counted = evaluateCounts(shape, parameters, matched);
  return 'counts' in counted
    ? counted.counts
    : badField('/parameters', 'counts_match', `give no count: ${counted.fault}`);
}

export function proposalOf(
  { now }: Reader,
  { case_type }: CaseRow,
  { shapeId, supersedes, restores, ...draft }: Draft,
  target: FoundConnector | undefined,
): Proposal {
  refuseInvalid(checkArguments(draft.shape, draft.parameters), 422, 'invalid_parameters');
  const blank = sealPacket({
    ...draft,
    case_type,
    proposed_at: now,
    one_off: shapeId === null,
    counts: countsOf(draft),
    changes: draft.shape.steps.map(() => ({ columns: [], rows: [], indirect: 0 })),
  });
  return { blank, shapeId, supersedes, restores, target };
}
