import { canonicalJson, sha256Hex } from '../json/hash.ts';
import { isObject } from '../json/json.ts';
import { formatBytes, LIMITS } from '../service/limits.ts';
import { parseStrictJson } from '../json/strict-json.ts';

export const GENESIS_HASH = '0'.repeat(64);

/** In a record's `hashes`: the `record_hash` of the record of the same case before it. */
export const CASE_LINK = 'case_prev';

export interface Checkpoint {
  seq_no: number;
  record_hash: string;
}

export interface ChainReport {
  ok: boolean;
  /** How many records held before the first fault. */
  records: number;
  /** The hash of the last record that held. */
  head: string | null;
  broken_at: number | null;
  reason: string | null;
}

/** With its keys in order, a value's plain JSON is its canonical form, and several times quicker to make. */
function hasSortedKeys(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(hasSortedKeys);
  let previous = '';
  for (const key in value) {
    if (key < previous || !hasSortedKeys((value as Record<string, unknown>)[key])) return false;
    previous = key;
  }
  return true;
}

/** Hashes a record's body onto the chain, and gives the line that an export holds for it. */
export function sealRecord(body: object, prevHash: string): { recordHash: string; line: string } {
  const canonical = hasSortedKeys(body) ? JSON.stringify(body) : canonicalJson(body);
  const recordHash = sha256Hex(prevHash + canonical);
  const line = `${canonical.slice(0, -1)},"prev_hash":"${prevHash}","record_hash":"${recordHash}"}`;
  return { recordHash, line };
}

/** The bytes that a checkpoint's signature covers. */
export function checkpointMessage({ seq_no, record_hash }: Checkpoint): string {
  return canonicalJson({ seq_no, record_hash });
}

/** A file that a shell or an editor saved as UTF-16 says nothing about its chain, so it is refused and not judged. */
export function refuseWideText(firstBytes: Uint8Array): void {
  const start = firstBytes.subarray(0, 4);
  if (start.includes(0) && start.some(Boolean))
    throw new Error('Not UTF-8 text. Export it again, or save it as UTF-8.');
}

const TOO_LONG = `is longer than the limit of ${formatBytes(LIMITS.ledgerLineBytes)}`;

/** Checks a JSON Lines export as it streams in. It knows the chain only, so any record version verifies. */
export class ChainVerifier {
  #records = 0;
  #head = GENESIS_HASH;
  #unfinishedLine = '';
  #fault: string | undefined;

  constructor(
    private readonly checkpoints: readonly Checkpoint[] = [],
    /** Hears the hash of each record that holds. */
    private readonly onRecord?: (recordHash: string) => void,
  ) {}

  get records(): number {
    return this.#records;
  }

  /** Takes the next piece of text, cut anywhere. False once the chain is broken and reading on is pointless. */
  write(text: string): boolean {
    const lines = (this.#unfinishedLine + text).split('\n');
    this.#unfinishedLine = lines.pop() ?? '';
    for (const line of lines) this.#fault ??= this.#accept(line);
    if (this.#unfinishedLine.length > LIMITS.ledgerLineBytes) this.#fault ??= TOO_LONG;
    return this.#fault === undefined;
  }

  finish(): ChainReport {
    this.write('\n');
    const records = this.#records;
    const ahead = this.checkpoints.find((checkpoint) => checkpoint.seq_no > records);
    let fault = this.#fault;
    if (records === 0) fault ??= 'is missing: the ledger is empty';
    if (ahead)
      fault ??= `is missing: the checkpoint shows that the ledger once reached record ${ahead.seq_no}`;
    return {
      ok: fault === undefined,
      records,
      head: records === 0 ? null : this.#head,
      broken_at: fault === undefined ? null : records + 1,
      reason: fault === undefined ? null : `Record ${records + 1} ${fault}.`,
    };
  }

  #accept(untrimmed: string): string | undefined {
    const line = untrimmed.trim();
    if (line === '') return undefined;
    if (line.length > LIMITS.ledgerLineBytes) return TOO_LONG;
    try {
      return this.#link(line);
    } catch (error) {
      return `cannot be read (${(error as Error).message})`;
    }
  }

  #link(line: string): string | undefined {
    const record: unknown = JSON.parse(line);
    if (!isObject(record)) return 'is not a JSON object';
    const { prev_hash, record_hash, ...body } = record;
    const position = this.#records + 1;
    if (body.seq_no !== position)
      return `has seq_no ${JSON.stringify(body.seq_no)}, so one is missing or out of order`;
    if (prev_hash !== this.#head) return 'does not link to the record before it';

    const sealed = sealRecord(body, this.#head);
    // A line exactly as we write it cannot hide a duplicate key or a rounded number. Others might.
    if (sealed.line !== line || line.includes('\\ud')) parseStrictJson(line);
    if (sealed.recordHash !== record_hash)
      return 'does not match its hash: it was changed after it was written';
    if (this.checkpoints.some((point) => point.seq_no === position && point.record_hash !== record_hash)) {
      return 'is not the one in the checkpoint: the chain was rewritten at or before it';
    }
    this.#records = position;
    this.#head = sealed.recordHash;
    this.onRecord?.(this.#head);
    return undefined;
  }
}
