import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '#connectors/result.ts';
import { followLedger } from '#core/proof/follow.ts';
import type { TreeHead } from '#core/proof/merkle.ts';
import { openCheckpoint, readVerifierKey, type VerifierKey } from '#core/proof/note.ts';
import { ApiError } from '#core/service/api-error.ts';
import type { ConsistencyProof } from '#generated/api.ts';
import { conclude } from './exit.ts';
import { readTextInput } from './input.ts';
import { printable } from './report.ts';
import { serverAccess } from './server-address.ts';

export interface WatchOptions {
  url: string;
  key: string;
  state: string;
  every: string;
  once?: boolean;
  json?: boolean;
}

const TIMEOUT_MS = 30_000;

function readKept(text: string, key: VerifierKey): TreeHead {
  // An editor may have changed its line ends, which the signature covers.
  const head = openCheckpoint(`${text.trim().replace(/[ \t\r]+\n/g, '\n')}\n`, key);
  if (!head) throw new Error('This is not a checkpoint that the key has signed.');
  return head;
}

export async function watchLedger(options: WatchOptions): Promise<void> {
  const { url, token } = serverAccess(options.url, "an auditor's token");
  const seconds = Number(options.every);
  if (!(seconds >= 0.1 && seconds <= 86_400))
    throw new Error('--every must be a number of seconds, up to 86400.');
  const key = await readTextInput(options.key, readVerifierKey);
  let known = existsSync(options.state)
    ? await readTextInput(options.state, (text) => readKept(text, key))
    : undefined;

  async function get(path: string): Promise<Response> {
    const init = { headers: { Authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(`${url}/api/v1/control/ledger/${path}`, init);
    if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => undefined));
    return response;
  }
  const fetchProof = async (from: number, to: number): Promise<string[]> =>
    ((await (await get(`consistency?from=${from}&to=${to}`)).json()) as ConsistencyProof).proof;

  /** False once the ledger has been caught out. Both notes are then kept, since together they are the evidence. */
  async function look(): Promise<boolean> {
    const note = await (await get('note')).text();
    const followed = await followLedger(known, note, key, fetchProof);
    if (followed.fault !== undefined) {
      writeFileSync(`${options.state}.refused`, note);
      const text = `Not verified. ${followed.fault} The server's note is in ${options.state}.refused.`;
      conclude(
        false,
        { json: { ok: false, size: known?.size ?? null, reason: followed.fault }, text },
        options.json,
      );
      return false;
    }
    const { size } = followed.head;
    writeFileSync(`${options.state}.new`, note, { flush: true });
    renameSync(`${options.state}.new`, options.state);
    const text = known
      ? `The ledger has ${size} records, and still begins with the ${known.size} that it had.`
      : `The ledger has ${size} records. This is the first look, so there was nothing to hold it to.`;
    if (options.once ?? size !== known?.size)
      conclude(true, { json: { ok: true, size, reason: null }, text }, options.json);
    known = followed.head;
    return true;
  }

  for (;;) {
    try {
      if (!(await look()) || options.once) return;
    } catch (cause) {
      const message = printable(`${url} could not be asked: ${messageOf(cause)}`);
      if (options.once ?? (cause instanceof ApiError && [401, 403].includes(cause.status)))
        throw new Error(message, { cause });
      console.error(message);
    }
    await setTimeout(seconds * 1000);
  }
}
