// Checks that every part of a bundle is the one that the ledger and the seal name. What they say is not judged here.
import type { LedgerRecord, ProofBundle, ProofGap } from '#generated/api.ts';
import { sha256Hex } from '../json/hash.ts';
import { CASE_LINK, GENESIS_HASH, sealRecord } from '../ledger/chain.ts';
import { isErasureOfCase } from '../ledger/erasure.ts';
import { GAP_WORDS, pagesNamedBy, sealText } from './bundle.ts';
import { leafOf, provesInclusion, type TreeHead } from './merkle.ts';
import { bytesOf, openCheckpoint, openNote, type VerifierKey } from './note.ts';

/** A reason why a proof does not hold. `part` is a JSON pointer into the bundle, or the id of a write or a claim. */
export class ProofFault extends Error {
  constructor(
    readonly part: string,
    reason: string,
  ) {
    super(reason);
  }
}

export interface OpenedBundle {
  origin: string;
  head: TreeHead;
  records: LedgerRecord[];
  gaps: ProofGap[];
  /** Undefined for a named gap. */
  content: <Value>(hash: string | undefined) => Value | undefined;
  nameOf: (id: string) => string;
}

function recordAt(line: string, part: string): LedgerRecord {
  try {
    const record = JSON.parse(line) as LedgerRecord;
    const { prev_hash, record_hash, ...body } = record;
    if (sealRecord(body, prev_hash).line === line) return record;
  } catch {
    // Whatever cannot be read is no record either.
  }
  throw new ProofFault(part, 'This record does not match its hash.');
}

function provenRecords({ records }: ProofBundle, head: TreeHead): LedgerRecord[] {
  let last = 0;
  return records.map(({ line, proof }, index) => {
    const record = recordAt(line, `/records/${index}/line`);
    const { seq_no, record_hash } = record;
    if (!provesInclusion(leafOf(record_hash), seq_no - 1, head, proof.map(bytesOf)))
      throw new ProofFault(
        `/records/${index}/proof`,
        `It does not show that record ${seq_no} is in the ledger of the checkpoint.`,
      );
    if (seq_no <= last)
      throw new ProofFault(`/records/${index}`, `Record ${seq_no} is doubled or out of order.`);
    last = seq_no;
    return record;
  });
}

function requireLinks(records: readonly LedgerRecord[], caseId: string): void {
  let before = GENESIS_HASH;
  for (const [index, { seq_no, kind, lineage, hashes, record_hash }] of records.entries()) {
    if (lineage.case_id !== caseId) continue;
    if ((hashes[CASE_LINK] ?? before) !== before || (before === GENESIS_HASH) !== (kind === 'case.opened'))
      throw new ProofFault(
        `/records/${index}`,
        `A record of ${caseId} before record ${seq_no} has been left out.`,
      );
    before = record_hash;
  }
  if (before === GENESIS_HASH) throw new ProofFault('/subject', `None of the records is of ${caseId}.`);
}

function provenContents(
  { contents, gaps }: ProofBundle,
  records: readonly LedgerRecord[],
): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [index, { hash, text }] of contents.entries()) {
    if (sha256Hex(text) !== hash)
      throw new ProofFault(`/contents/${index}`, 'This content does not match its hash.');
    if (hash <= (contents[index - 1]?.hash ?? ''))
      throw new ProofFault(`/contents/${index}`, 'This content is doubled or out of order.');
    texts.set(hash, text);
  }
  const missing = new Set(gaps.map(({ hash }) => hash));
  const named = new Set<string>();
  const follow = (name: string, hash: string, seq_no: number): void => {
    if (name === CASE_LINK || named.has(hash)) return;
    named.add(hash);
    const text = texts.get(hash);
    if (text !== undefined) for (const page of pagesNamedBy(name, text)) follow('rows', page, seq_no);
    else if (!missing.has(hash))
      throw new ProofFault(
        '/contents',
        `The ${name} of record ${seq_no} is neither among the contents nor named in /gaps.`,
      );
  };
  for (const { seq_no, hashes } of records)
    for (const [name, hash] of Object.entries(hashes)) follow(name, hash, seq_no);
  const stray = contents.findIndex(({ hash }) => !named.has(hash));
  if (stray >= 0) throw new ProofFault(`/contents/${stray}`, 'No record in /records names this content.');
  return texts;
}

/** Throws the first fault that it finds. */
export function openBundle(bundle: ProofBundle, key: VerifierKey): OpenedBundle {
  const { form, subject, gaps, names } = bundle;
  const head = openCheckpoint(bundle.checkpoint, key);
  if (!head)
    throw new ProofFault('/checkpoint', `It is not a checkpoint that this key of ${key.name} has signed.`);
  const records = provenRecords(bundle, head);
  const sealed = openNote(bundle.seal, key)?.split('\n');
  if (!sealed) throw new ProofFault('/seal', 'It is not signed by this key.');
  const [kind, count, list] = sealText(bundle, records).split('\n');
  if (sealed[0] !== kind)
    throw new ProofFault(
      '/subject',
      `The seal is for another /form or subject than the ${form} of ${subject}.`,
    );
  if (form === 'case') requireLinks(records, subject);
  if (sealed[1] !== count)
    throw new ProofFault('/records', `The seal lists ${sealed[1]} records, and there are ${count}.`);
  const texts = provenContents(bundle, records);
  if (sealed[2] !== list)
    throw new ProofFault('/seal', 'It was made for other /records, /gaps or /names, or another /checkpoint.');

  const erased = gaps.findIndex(({ why }) => why === 'erased');
  if (erased >= 0 && !records.some(isErasureOfCase))
    throw new ProofFault(`/gaps/${erased}`, 'No record says that it was erased.');
  for (const [index, { what, why }] of gaps.entries())
    if (why === 'altered' || why === 'unrecorded')
      throw new ProofFault(`/gaps/${index}`, `${what} was ${GAP_WORDS[why]}.`);
  return {
    origin: key.name,
    head,
    records,
    gaps,
    content: <Value>(hash = ''): Value | undefined =>
      texts.has(hash) ? (JSON.parse(texts.get(hash) ?? '') as Value) : undefined,
    nameOf: (id) => (Object.hasOwn(names, id) ? `${names[id]}` : id),
  };
}
