import type { Candidate } from '#core/studio/kinds.ts';
import type { ArtefactContent, EvalSet, RunStep, WritePacketStep } from '#generated/api.ts';
import { ProviderFault } from '#runner/model.ts';
import type { Reader } from '#server/platform/context.ts';
import type { CaseRow } from '#server/work/index.ts';

/** All that a run is to do. With an input, it tries the candidate on that. Otherwise it runs the sets. */
export interface Plan {
  candidate: Candidate;
  input?: ArtefactContent;
  sets: EvalSet[];
  baseline?: Candidate;
}

export interface RehearsedWrite {
  connector: string;
  step: WritePacketStep;
  rows: number;
}

/** What a candidate runs on. */
export interface RunContext {
  reader: Reader;
  /** Aborts when the run is cancelled, or this server has lost it. */
  signal: AbortSignal;
  /** For a skill that an agent runs on a real case. */
  onCase?: CaseRow;
  /** Collects what a skill would write. */
  writes?: RehearsedWrite[];
  /** Adds to the transcript. */
  note: (step: RunStep) => Promise<void>;
}

/** The same context with no transcript. */
export function withoutTranscript(context: RunContext): RunContext {
  return { ...context, note: () => Promise.resolve() };
}

/** Something other than the candidate went wrong, so the result is neither a pass nor a failure. */
export class Inconclusive extends Error {}

export const isInconclusive = (error: unknown): error is Error =>
  error instanceof Inconclusive || error instanceof ProviderFault;
