import * as z from 'zod/mini';
import type { LedgerRecord, ProofBundle, ProofGap } from '#generated/api.ts';
import { hashJson } from '../json/hash.ts';
import { decodeUtf8, parseStrictJson } from '../json/strict-json.ts';
import { formatBytes, LIMITS } from '../service/limits.ts';

export const GAP_WORDS: Record<ProofGap['why'], string> = {
  left_out: 'kept apart from this file',
  not_kept: 'never stored',
  replaced: 'since replaced by a newer version',
  too_large: 'too large for this file',
  erased: 'erased',
  altered: 'changed in the store after it was recorded',
  unrecorded: 'put into the store with no record in the ledger',
};

const hash = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const BUNDLE = z.strictObject({
  format: z.literal('countersign-proof'),
  version: z.literal(1),
  form: z.enum(['case', 'receipt']),
  subject: z.string(),
  checkpoint: z.string(),
  records: z.array(z.strictObject({ line: z.string(), proof: z.array(z.string()) })),
  contents: z.array(z.strictObject({ hash, text: z.string() })),
  gaps: z.array(
    z.strictObject({ hash, what: z.string(), why: z.enum(Object.keys(GAP_WORDS) as ProofGap['why'][]) }),
  ),
  names: z.record(z.string(), z.string()),
  seal: z.string(),
});

export function requireProofSize(bytes: number): void {
  if (bytes > LIMITS.proofBytes)
    throw new Error(`It is larger than the limit of ${formatBytes(LIMITS.proofBytes)} for a proof.`);
}

/** Throws, with the place of the fault, for a file that is no bundle at all. */
export function readBundle(bytes: Uint8Array): ProofBundle {
  requireProofSize(bytes.length);
  const text = decodeUtf8(bytes);
  // A bundle is a few long texts. A file of countless small values would take long to read, and is none.
  if (!/"format"\s*:\s*"countersign-proof"/.test(text) || countValues(text) > MOST_VALUES)
    throw new Error(
      'This is not a Countersign proof: its format is missing, or it has more parts than one can.',
    );
  const { data, error } = z.safeParse(BUNDLE, parseStrictJson(text));
  if (data) return data;
  const [issue] = error.issues;
  const path = [
    ...(issue?.path ?? []),
    ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []),
  ];
  throw new Error(
    `This is not a proof that this version can read: /${path.join('/')} is missing, unknown or of the wrong form.`,
  );
}

const MOST_VALUES = LIMITS.proofRecords * 60;

function countValues(text: string): number {
  let count = 0;
  for (let at = 0, isQuoted = false; at < text.length && count <= MOST_VALUES; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') isQuoted = !isQuoted;
    else if (!isQuoted && text[at] === ',') count++;
  }
  return count;
}

/**
 * What the seal signs. A chain of links cannot show that its end was left out, so the server vouches for the list of
 * records, and with it for the names and the gaps, which are not in the ledger.
 */
export function sealText(
  { form, subject, checkpoint, gaps, names }: Omit<ProofBundle, 'seal'>,
  records: readonly LedgerRecord[],
): string {
  const listed = hashJson({
    checkpoint,
    gaps,
    names,
    records: records.map(({ record_hash }) => record_hash),
  });
  return `countersign-proof/1 ${form} ${subject}\n${records.length}\n${listed}\n`;
}

/** The hashes of the pages of rows that a packet or an effect names. */
export function pagesNamedBy(name: string, text: string): string[] {
  if (name !== 'packet' && name !== 'effect') return [];
  const content = JSON.parse(text) as { pages?: string[]; effect?: { pages: string[] } };
  return (name === 'effect' ? content.pages : content.effect?.pages) ?? [];
}
