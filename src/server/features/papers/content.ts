import { checkContract, CONTRACT_NAMES } from '../../../contracts/check.ts';
import { handlesIn } from '../../../core/handles.ts';
import { canonicalJson } from '../../../core/hash.ts';
import { personalIdentifiers } from '../../../core/identifier-rule.ts';
import { walkJson } from '../../../core/json-walk.ts';
import { isObject } from '../../../core/json.ts';
import { decodeUtf8, parseStrictJson, RefusedJson } from '../../../core/strict-json.ts';
import type { Change } from '../../platform/context.ts';
import { badField, Problem, refuseInvalid } from '../../platform/problem.ts';
import { maskDocument, maskIdentifiers } from '../handles/mask.ts';
import { isUnsearched, type PaperFile } from './read-file.ts';
import { requireResolvedRefs } from './references.ts';

export type PaperContent = { document: object } | { markdown: string } | { file: PaperFile };

/** Content as it will be kept: checked, and with handles in place of identifiers. */
interface KeptContent extends Omit<PaperFile, 'name'> {
  /** Its words, for search. */
  text: string;
  handles: number;
  ownTitle?: string;
}

async function keepDocument(
  change: Change,
  caseId: string,
  given: unknown,
  contract: string | null,
  uploaded?: Buffer,
): Promise<KeptContent> {
  if (contract) refuseInvalid(checkContract(contract, given), 422, 'contract_violation');
  if (contract || !uploaded) await requireResolvedRefs(change.db, caseId, given);
  const document = await maskDocument(change, caseId, given);
  const bytes = uploaded && document === given ? uploaded : Buffer.from(canonicalJson(document));
  const handles = handlesIn(bytes.toString()).length;
  // A document that carries its own hash, for one, does not survive masking.
  if (contract && handles > 0 && checkContract(contract, document).length > 0)
    refuseInvalid(personalIdentifiers(given as object), 422, 'contract_violation');
  return {
    bytes,
    format: 'json',
    media_type: 'application/json',
    text: Array.from(walkJson(document), ({ value }) => (typeof value === 'string' ? value : '')).join(' '),
    handles,
    ownTitle: isObject(document) && typeof document.title === 'string' ? document.title : undefined,
  };
}

async function keepText(change: Change, caseId: string, file: Omit<PaperFile, 'name'>): Promise<KeptContent> {
  const given = decodeUtf8(file.bytes);
  const text = await maskIdentifiers(change, caseId, given);
  return {
    ...file,
    // Untouched where there was nothing to mask, so that its hash is that of the sender's file.
    bytes: text === given ? file.bytes : Buffer.from(text),
    text,
    handles: handlesIn(text).length,
    ownTitle: file.format === 'markdown' ? /^\s*# +(.+)/.exec(text)?.[1] : undefined,
  };
}

/** A file that has no contract is never refused for what it holds. It is kept as the most that it can be read as. */
async function keepFile(change: Change, caseId: string, file: PaperFile): Promise<KeptContent> {
  if (isUnsearched(file.format)) return { ...file, text: '', handles: 0 };
  try {
    return await (file.format === 'json'
      ? keepDocument(change, caseId, parseStrictJson(decodeUtf8(file.bytes)), null, file.bytes)
      : keepText(change, caseId, file));
  } catch (error) {
    const code = error instanceof Problem && error.code;
    if (code === 'too_many_identifiers') return keepFile(change, caseId, { ...file, format: 'file' });
    if (file.format === 'json' && (error instanceof RefusedJson || code === 'duplicate_key'))
      return keepFile(change, caseId, { ...file, format: 'text', media_type: 'text/plain' });
    throw error;
  }
}

export async function keepContent(
  change: Change,
  caseId: string,
  content: PaperContent,
  contract: string | null,
): Promise<KeptContent> {
  if (contract && !CONTRACT_NAMES.includes(contract))
    badField('/contract', 'unknown_contract', `must be one of: ${CONTRACT_NAMES.join(', ')}`);
  if ('document' in content) return keepDocument(change, caseId, content.document, contract);
  if (!contract) {
    if ('file' in content) return keepFile(change, caseId, content.file);
    const bytes = Buffer.from(content.markdown);
    return keepText(change, caseId, { bytes, format: 'markdown', media_type: 'text/markdown' });
  }
  if (!('file' in content) || content.file.format !== 'json')
    badField('/contract', 'json_required', `is ${contract}, so the paper must be a JSON document in UTF-8`);
  const { bytes } = content.file;
  return keepDocument(change, caseId, parseStrictJson(decodeUtf8(bytes)), contract, bytes);
}
