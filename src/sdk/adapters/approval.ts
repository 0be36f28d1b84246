// For tools that run in the agent's own process. Countersign approves a call, and this code makes it.
import { randomUUID } from 'node:crypto';
import { excerpt } from '#core/text/words.ts';
import type { NewToolCall, ToolCall } from '#generated/api.ts';
import { BRIEF_RETRY_MS, createLink, type Link, type LinkOptions } from '../link.ts';
import { toolCalls, USUAL_WAIT_S, whyNotRun, type CallOptions } from '../tool-calls.ts';

export interface ApprovalOptions extends Partial<Omit<LinkOptions, 'runId'>>, Pick<CallOptions, 'onPending'> {
  caseId?: string;
  /** Without a case, the calls of one session share one. By default, a process is a session. */
  session?: string;
  /** The names of the tools that only read. With no rule of policy they pass, and are recorded. */
  reads?: readonly string[];
  /** After this long the model is told that the call is pending. 50 by default, and it may be Infinity. */
  waitSeconds?: number;
}

export interface OwnCall extends Pick<NewToolCall, 'source' | 'tool' | 'arguments' | 'own'> {
  callId?: string;
  signal?: AbortSignal;
}

/** The tool did not run. The message is written for the model. */
export class NotApproved extends Error {
  override readonly name = 'NotApproved';
}

const THIS_PROCESS = randomUUID();
const RESULT_CHARACTERS = 1000;
const DESCRIPTION_CHARACTERS = 4000;

function linkOf({
  url = process.env.COUNTERSIGN_URL ?? 'http://127.0.0.1:4400',
  token = process.env.COUNTERSIGN_TOKEN,
  ...rest
}: ApprovalOptions): Link {
  if (!token) throw new Error("Set COUNTERSIGN_TOKEN to an agent's token.");
  return createLink({ retryForMs: BRIEF_RETRY_MS, ...rest, url, token });
}

export function askToRun(
  options: ApprovalOptions,
  { callId, signal = options.signal, own, ...call }: OwnCall,
): Promise<ToolCall> {
  const { caseId, session = THIS_PROCESS, reads = [], waitSeconds = USUAL_WAIT_S, onPending } = options;
  const about = {
    ...own,
    description: own?.description && excerpt(own.description, DESCRIPTION_CHARACTERS),
    reads_only: reads.includes(call.tool),
  };
  return toolCalls(linkOf({ ...options, signal })).callTool(
    { ...call, own: about, case_id: caseId, session },
    { seconds: waitSeconds, callId, onPending },
  );
}

/** It never fails: the tool has run, and an error here would have the model run it again. */
export async function reportResult(
  options: ApprovalOptions,
  call_id: string,
  failed: boolean,
  result: unknown,
): Promise<void> {
  try {
    const text = excerpt(
      typeof result === 'string' ? result : (JSON.stringify(result) ?? ''),
      RESULT_CHARACTERS,
    );
    await linkOf(options).POST('/tool-results', { body: { call_id, failed, text } });
  } catch (error) {
    process.emitWarning(`Countersign did not record the result of ${call_id}. ${(error as Error).message}`);
  }
}

/** Runs a tool only once Countersign has cleared this very call. */
export async function runIfApproved<Result>(
  options: ApprovalOptions,
  wanted: OwnCall,
  run: () => Promise<Result>,
): Promise<Result> {
  const callId = randomUUID();
  const call = await askToRun(options, { ...wanted, callId }).catch((cause: Error) => {
    wanted.signal?.throwIfAborted();
    throw new NotApproved(`Countersign could not check this call, so it did not run. ${cause.message}`, {
      cause,
    });
  });
  if (call.state !== 'cleared') throw new NotApproved(whyNotRun(call));
  if (call.id === null) return run();
  const result = await run().catch(async (error: unknown) => {
    await reportResult(options, callId, true, String(error));
    throw error;
  });
  await reportResult(options, callId, false, result);
  return result;
}
