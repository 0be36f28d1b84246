// Takes up the cases that are due, each under a lease. It holds nothing for a case that waits.
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { sha256Hex } from '#core/json/hash.ts';
import { excerpt } from '#core/text/words.ts';
import { ApiError, createAgent, type LinkOptions } from '#sdk/index.ts';
import { bodyOf } from '#sdk/link.ts';
import { CaseWork, readTask, type WorkOptions } from './case-work.ts';
import type { Spent } from './checkpoint.ts';

export const USUAL_BUDGET: Spent = { turns: 200, tokens: 3_000_000, ms: 3_600_000 };

export interface RunnerOptions
  extends Pick<LinkOptions, 'url' | 'token' | 'send'>, Omit<WorkOptions, 'runner'> {
  /** How many cases it works at once. */
  concurrency: number;
  signal: AbortSignal;
  onFault: (caseId: string, error: Error) => void;
}

/** A third of the lease. */
const RENEW_MS = 10_000;
const POLL_S = 10;
const COOL_OFF_MS = 2000;
/** These need no word: the case is someone else's, or is held, for now. */
const isExpected = (error: unknown): boolean =>
  error instanceof ApiError &&
  (error.status === 423 ||
    ['task_leased', 'case_paused', 'case_ended', 'not_assigned'].includes(error.code ?? ''));

/** Works one case until it waits. */
export async function workCase(
  id: string,
  { url, token, send, signal, ...options }: Omit<RunnerOptions, 'concurrency' | 'onFault'>,
): Promise<void> {
  const lost = new AbortController();
  const stop = (): void => lost.abort(signal.reason);
  signal.addEventListener('abort', stop);
  const agent = createAgent({ url, token, send, signal: lost.signal });
  const runner = randomUUID();
  const lease = (renew: boolean): Promise<unknown> =>
    agent.api.POST('/cases/{id}/task/lease', { params: { path: { id } }, body: { runner, renew } });
  const renewal = setInterval(() => void lease(true).catch((error: unknown) => lost.abort(error)), RENEW_MS);
  try {
    await lease(false);
    await new CaseWork(agent, id, await readTask(agent, id), { ...options, runner }, lost.signal).run();
  } catch (error) {
    throw lost.signal.aborted ? lost.signal.reason : error;
  } finally {
    clearInterval(renewal);
    signal.removeEventListener('abort', stop);
  }
}

/** Ends when its signal does, or when the server refuses its token. */
export async function runCases({ concurrency, onFault, ...options }: RunnerOptions): Promise<void> {
  const { url, token, send, signal } = options;
  const { api } = createAgent({ url, token, send, signal, retryForMs: Infinity });
  const pause = (ms: number): Promise<unknown> =>
    setTimeout(ms, undefined, { signal }).catch(() => undefined);
  const working = new Map<string, Promise<unknown>>();
  /** Once for each fault, so that a case that is stuck says why. */
  async function report(id: string, error: Error): Promise<void> {
    onFault(id, error);
    const text = excerpt(`The runner could not go on, and will try again. ${error.message}`, 1000);
    const body = { kind: 'progress' as const, payload: { text } };
    const headers = { 'Idempotency-Key': sha256Hex(id + text) };
    await api
      .POST('/cases/{id}/messages', { params: { path: { id } }, body, headers })
      .catch(() => undefined);
  }
  async function work(id: string): Promise<void> {
    try {
      await workCase(id, options);
    } catch (error) {
      if (!signal.aborted && !isExpected(error)) await report(id, error as Error);
      if (!(error instanceof ApiError && error.code === 'task_leased')) await pause(COOL_OFF_MS);
    }
    working.delete(id);
  }
  try {
    while (!signal.aborted) {
      const { case_ids } = await bodyOf(api.GET('/tasks', { params: { query: { wait: POLL_S } } }));
      const hasNew = case_ids.some((id) => !working.has(id));
      for (const id of case_ids) {
        while (working.size >= concurrency) await Promise.race(working.values());
        if (!working.has(id) && !signal.aborted) working.set(id, work(id));
      }
      // A case stays on the list until its lease has been taken, which a stop prevents.
      if (case_ids.length > 0) await pause(hasNew ? 50 : COOL_OFF_MS / 4);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await Promise.all(working.values());
  }
}
