import { CONTRACT_NAMES } from '#contracts/check.ts';
import { findIdentifiers } from '#core/text/identifiers.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import type { Bytes } from '#server/platform/spool.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { Workers } from '#server/platform/workers/workers.ts';
import { handlesAhead, handlesFor } from '../handles/mask.ts';
import { distinctOf, withHandles, type Distinct, type Handles } from '../handles/masking.ts';
import { keepContent, type Content, type Kept, type Result } from './content.task.ts';
import { inOnePiece, stage, type Staged } from './contents.ts';
import type { PaperFile } from './file-type.task.ts';
import { placeOf, type Naming } from './place.ts';
import { requireResolved } from './references.ts';

export type WantedPaper = ({ document: object } | { markdown: string } | { file: PaperFile }) &
  Omit<Naming, 'fileName'>;

/** All that is costly about a paper is done, and it only remains to make it a version. */
export interface PreparedPaper extends Omit<Kept, 'rewritten'> {
  naming: Naming;
  /** The one that it was checked against. */
  contract: string | null;
  bytes: number;
  staged: Staged;
}

/** How the costly steps are done, which differs inside a transaction and ahead of one. */
interface Means {
  db: Database;
  handlesFor: (distinct: Distinct) => Promise<Handles>;
  run: Workers['run'];
  stage: (bytes: Bytes, hash: string) => Promise<Staged>;
}

function contentIn(wanted: WantedPaper): Content {
  if ('file' in wanted) return wanted.file;
  const [text, format, media_type] =
    'document' in wanted
      ? ([JSON.stringify(wanted.document), 'json', 'application/json'] as const)
      : ([wanted.markdown, 'markdown', 'text/markdown'] as const);
  return { bytes: Buffer.from(text), format, media_type, isValue: true };
}

async function prepare(means: Means, caseId: string, wanted: WantedPaper): Promise<PreparedPaper> {
  async function mask(given?: string): Promise<string | undefined> {
    if (!given) return given;
    const found = findIdentifiers(given.trim());
    return withHandles(given.trim(), found, await means.handlesFor(distinctOf(found)));
  }
  const naming = {
    title: await mask(wanted.title),
    fileName: await mask('file' in wanted ? wanted.file.name : undefined),
    key: await mask(wanted.key),
    contract: wanted.contract,
  };
  const { contract } = await placeOf(means.db, caseId, naming);
  if (contract && !CONTRACT_NAMES.includes(contract))
    badField('/contract', 'unknown_contract', `must be one of: ${CONTRACT_NAMES.join(', ')}`);

  const content = contentIn(wanted);
  for (let handles: Handles = new Map(); ;) {
    const job = { ...content, contract, handles };
    const keep = (format = job.format): Promise<Result> =>
      means.run(keepContent, { ...job, format }, content.bytes.byteLength);
    const { refs = [], ...result } = await keep().catch((error: unknown) => {
      // A file that has no contract is never refused for what it holds.
      const isTooCostly = error instanceof Problem && error.code === 'too_costly';
      if (isTooCostly && !contract && !content.isValue) return keep('file');
      throw error;
    });
    await requireResolved(means.db, caseId, refs);
    if ('needs' in result) {
      handles = await means.handlesFor(result.needs);
      continue;
    }
    const { rewritten: bytes = content.bytes, ...kept } = result;
    return {
      ...kept,
      naming,
      contract,
      bytes: bytes.byteLength,
      staged: await means.stage(bytes, kept.hash),
    };
  }
}

/** For what a caller sends, which may be large. It comes before the command's transaction. */
export function preparePaper(reader: Reader, caseId: string, wanted: WantedPaper): Promise<PreparedPaper> {
  const { db, services } = reader;
  const means: Means = {
    db,
    handlesFor: (distinct) => handlesAhead(reader, caseId, distinct),
    run: (task, input, size) => services.workers.run(task, input, size),
    stage: (bytes, hash) => stage(reader, bytes, hash),
  };
  return prepare(means, caseId, wanted);
}

/** For the small papers that the server writes in the course of a command. */
export function prepareOwnPaper(change: Change, caseId: string, wanted: WantedPaper): Promise<PreparedPaper> {
  const means: Means = {
    db: change.db,
    handlesFor: (distinct) => handlesFor(change, caseId, distinct),
    run: async (task, input) => task.run(input),
    stage: inOnePiece,
  };
  return prepare(means, caseId, wanted);
}
