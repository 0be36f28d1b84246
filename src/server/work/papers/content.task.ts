import { checkContract } from '#contracts/check.ts';
import { handlesIn } from '#core/text/handles.ts';
import { canonicalJson, sha256Hex } from '#core/json/hash.ts';
import { personalIdentifiers } from '#core/contract-rules/shared/identifier-rule.ts';
import { findIdentifiers } from '#core/text/identifiers.ts';
import { isObject } from '#core/json/json.ts';
import { refsIn, type PlacedRef } from '#core/cases/paper-ref.ts';
import { wordsOf } from '#core/text/search-words.ts';
import { decodeUtf8, parseStrictJson, RefusedJson } from '#core/json/strict-json.ts';
import { excerpt, startOf } from '#core/text/words.ts';
import { badField, Problem, refuseInvalid } from '#server/platform/problem.ts';
import { wholeOf, type Bytes } from '#server/platform/spool.ts';
import { Task } from '#server/platform/workers/task.ts';
import {
  distinctIn,
  distinctOf,
  documentWithHandles,
  withHandles,
  type Distinct,
  type Handles,
} from '../handles/masking.ts';
import { isUnsearched, type FileType } from './file-type.task.ts';

export interface Content extends FileType {
  bytes: Bytes;
  /** It was sent as a value, so it is kept in its canonical form and its references must resolve. */
  isValue?: boolean;
}

interface Job extends Content {
  contract: string | null;
  handles: Handles;
}

/** Content as it will be kept: checked, and with handles in place of identifiers. */
export interface Kept extends FileType {
  /** Absent where the bytes stay as they were given, so that the hash is that of the sender's file. */
  rewritten?: Uint8Array;
  hash: string;
  handles: number;
  /** For search. */
  words: string[];
  ownTitle?: string;
}

/** With `needs`, the task must be run again once those identifiers have handles. */
export type Result = (Kept | { needs: Distinct }) & { refs?: PlacedRef[] };

export const LONGEST_TITLE = 200;
const MOST_INDEXED_CHARACTERS = 200_000;

const lacksAny = (handles: Handles, distinct: Distinct): boolean =>
  [...distinct.keys()].some((plain) => !handles.has(plain));

function kept(
  { format, media_type }: FileType,
  given: Buffer,
  {
    text = '',
    isRewritten = false,
    indexed = text,
    title = '',
  }: {
    text?: string;
    isRewritten?: boolean;
    indexed?: string;
    title?: string;
  },
): Kept {
  const rewritten = isRewritten ? new TextEncoder().encode(text) : undefined;
  return {
    format,
    media_type,
    rewritten,
    hash: sha256Hex(rewritten ?? given),
    handles: handlesIn(text).length,
    words: wordsOf(startOf(indexed, MOST_INDEXED_CHARACTERS)),
    ownTitle: excerpt(title, LONGEST_TITLE),
  };
}

/** Its strings, up to the one that fills the index. */
function startOfStrings(value: unknown, before = ''): string {
  if (typeof value === 'string') return `${before} ${value}`;
  if (typeof value !== 'object' || value === null) return before;
  let text = before;
  for (const child of Array.isArray(value) ? (value as unknown[]) : Object.values(value)) {
    if (text.length > 2 * MOST_INDEXED_CHARACTERS) break;
    text = startOfStrings(child, text);
  }
  return text;
}

function keepDocument(job: Job, bytes: Buffer): Result {
  const { contract, isValue, handles } = job;
  const written = decodeUtf8(bytes);
  const given: unknown = isValue ? JSON.parse(written) : parseStrictJson(written);
  if (contract) refuseInvalid(checkContract(contract, given), 422, 'contract_violation');
  const refs = contract || isValue ? refsIn(given) : [];
  const needs = distinctIn(given);
  if (lacksAny(handles, needs)) return { needs, refs };

  const document = needs.size > 0 ? documentWithHandles(given, handles) : given;
  // A document that carries its own hash, for one, does not survive masking.
  if (contract && needs.size > 0 && checkContract(contract, document).length > 0)
    refuseInvalid(personalIdentifiers(given as object), 422, 'contract_violation');
  const isRewritten = isValue || needs.size > 0;
  const text = isRewritten ? canonicalJson(document) : written;
  const title = isObject(document) && typeof document.title === 'string' ? document.title : undefined;
  return { ...kept(job, bytes, { text, isRewritten, indexed: startOfStrings(document), title }), refs };
}

function keepText(job: Job, bytes: Buffer): Result {
  const given = decodeUtf8(bytes);
  const found = findIdentifiers(given);
  const needs = distinctOf(found);
  if (lacksAny(job.handles, needs)) return { needs };
  const text = withHandles(given, found, job.handles);
  const title = job.format === 'markdown' ? /^\s*# +(.+)/.exec(text)?.[1] : undefined;
  return kept(job, bytes, { text, isRewritten: found.length > 0, title });
}

/** A file that has no contract is never refused for what it holds. It is kept as the most that it can be read as. */
function keepFile(job: Job, bytes: Buffer): Result {
  if (isUnsearched(job.format)) return kept(job, bytes, {});
  try {
    return job.format === 'json' ? keepDocument(job, bytes) : keepText(job, bytes);
  } catch (error) {
    const code = error instanceof Problem && error.code;
    if (code === 'too_many_identifiers') return keepFile({ ...job, format: 'file' }, bytes);
    if (job.format === 'json' && (error instanceof RefusedJson || code === 'duplicate_key'))
      return keepFile({ ...job, format: 'text', media_type: 'text/plain' }, bytes);
    throw error;
  }
}

export const keepContent = new Task('keep the content of a paper', (job: Job): Result => {
  const bytes = wholeOf(job.bytes);
  if (!job.contract && !job.isValue) return keepFile(job, bytes);
  if (job.format === 'json') return keepDocument(job, bytes);
  if (!job.contract) return keepText(job, bytes);
  return badField(
    '/contract',
    'json_required',
    `is ${job.contract}, so the paper must be a JSON document in UTF-8`,
  );
});

export const checkDocument = new Task(
  'check a paper against its contract',
  ({ contract, bytes }: { contract: string; bytes: Bytes }) =>
    checkContract(contract, parseStrictJson(decodeUtf8(wholeOf(bytes)))),
);
