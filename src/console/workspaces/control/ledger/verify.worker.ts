import { base64 } from '@scure/base';
import { ChainVerifier, refuseWideText, type ChainReport, type Checkpoint } from '#core/ledger/chain.ts';
import { GrowingTree } from '#core/proof/merkle.ts';
import { ApiError } from '#core/service/api-error.ts';

export interface Task {
  /** A file, or the address of an export. */
  source: File | string;
  checkpoints: Checkpoint[];
  /** Also work out the root of the tree, which takes two more hashes a record. */
  withRoot?: boolean;
}

export type Verified = ChainReport & { root?: string };

export interface Progress {
  records: number;
  /** From 0 to 1. */
  share: number;
}

export type Reply = { progress: Progress } | { report: Verified } | { failure: string };

interface Opened {
  bytes: ReadableStream<Uint8Array>;
  shareAt: (records: number, bytesRead: number) => number;
}

const REPORT_EVERY_MS = 100;

const reply = (message: Reply): void => postMessage(message);

async function open(source: Task['source']): Promise<Opened> {
  if (typeof source !== 'string')
    return { bytes: source.stream(), shareAt: (_records, bytesRead) => bytesRead / source.size };
  const response = await fetch(source, { credentials: 'include' });
  if (!response.ok || !response.body)
    throw new ApiError(response.status, await response.json().catch(() => undefined));
  // The server's count only moves the bar. The verdict never rests on it.
  const total = Number(response.headers.get('Ledger-Records') ?? Infinity);
  return { bytes: response.body, shareAt: (records) => records / total };
}

async function verify({ source, checkpoints, withRoot }: Task): Promise<Verified> {
  const { bytes, shareAt } = await open(source);
  const reader = bytes.getReader();
  const decoder = new TextDecoder();
  const tree = withRoot ? new GrowingTree() : undefined;
  const verifier = new ChainVerifier(checkpoints, (hash) => tree?.add(hash));
  for (let bytesRead = 0, reportedAt = 0; ;) {
    const { done, value } = await reader.read();
    if (value && bytesRead === 0) refuseWideText(value);
    if (!verifier.write(decoder.decode(value, { stream: !done })) || done)
      return { ...verifier.finish(), root: tree && base64.encode(tree.root) };
    bytesRead += value.length;
    if (Date.now() - reportedAt < REPORT_EVERY_MS) continue;
    reportedAt = Date.now();
    reply({ progress: { records: verifier.records, share: shareAt(verifier.records, bytesRead) } });
  }
}

onmessage = ({ data }: MessageEvent<Task>): void => {
  verify(data).then(
    (report) => reply({ report }),
    (error: Error) =>
      reply({
        failure: `The ledger could not be read to its end, so nothing was verified. ${error.message}`,
      }),
  );
};
