import { setImmediate } from 'node:timers/promises';
import { sealText } from '#core/proof/bundle.ts';
import { inclusionSpans } from '#core/proof/merkle.ts';
import { LIMITS } from '#core/service/limits.ts';
import type { LedgerRecord, ProofBundle, ProofGap } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { recordIn } from '#server/platform/ledger.ts';
import { conflict } from '#server/platform/problem.ts';
import type { Found } from '../ledger/contents.ts';
import { signedCheckpoint, signedNote } from '../ledger/notes.ts';
import { proofOf, treeReader } from '../ledger/tree.ts';

export interface Line {
  seq_no: number;
  line: string;
}

interface Makings extends Pick<ProofBundle, 'form' | 'subject'> {
  title: string;
  /** The size of the tree in which the lines are proven. */
  size: number;
  lines: readonly Line[];
  contentsOf: (
    record: LedgerRecord,
    known: { has: (hash: string) => boolean },
  ) => AsyncIterable<Found> | Iterable<Found>;
}

const RECORDS_A_TURN = 50;
/** For the checkpoint, the names, the seal, and the gaps that stand in for what does not fit. */
const RESERVED_BYTES = LIMITS.proofBytes / 8;

export function recordOf({ seq_no, line }: Line): LedgerRecord {
  return (
    recordIn(line) ??
    conflict('ledger_broken', `Record ${seq_no} cannot be read. Verify the ledger in Control.`)
  );
}

const bytesIn = (part: object): number => Buffer.byteLength(JSON.stringify(part));

export async function makeBundle(
  reader: Reader,
  { form, subject, title, size, lines, contentsOf }: Makings,
): Promise<ProofBundle> {
  const hashOf = treeReader(reader.db);
  const records = lines.map(recordOf);
  const proven: ProofBundle['records'] = [];
  let room = LIMITS.proofBytes - RESERVED_BYTES;
  for (const { seq_no, line } of lines) {
    const entry = { line, proof: await proofOf(hashOf, inclusionSpans(seq_no - 1, size)) };
    room -= bytesIn(entry);
    if (proven.push(entry) % RECORDS_A_TURN === 0) await setImmediate();
  }

  const contents = new Map<string, ProofBundle['contents'][number]>();
  const gaps = new Map<string, ProofGap>();
  // Cards come last, since the story needs the packets and the evidence more.
  const isTalk = ({ kind }: LedgerRecord): number => Number(kind === 'message.posted');
  for (const [index, record] of records.toSorted((a, b) => isTalk(a) - isTalk(b)).entries()) {
    for await (const found of contentsOf(record, contents)) {
      if (!('text' in found)) gaps.set(found.hash, found);
      else if (contents.has(found.hash)) continue;
      else if (bytesIn(found) > room)
        gaps.set(found.hash, {
          hash: found.hash,
          what: `A content of record ${record.seq_no}`,
          why: 'too_large',
        });
      else {
        contents.set(found.hash, found);
        room -= bytesIn(found);
      }
    }
    if (index % RECORDS_A_TURN === 0) await setImmediate();
  }

  const ids = [
    ...new Set(
      records.flatMap(({ actor, lineage }) =>
        [actor.id, lineage.stands_in_for, lineage.requested_by, lineage.approved_by].flatMap(
          (id) => id ?? [],
        ),
      ),
    ),
  ];
  const actor = await actorsOf(reader.db, ids);
  const unsealed = {
    format: 'countersign-proof' as const,
    version: 1 as const,
    form,
    subject,
    checkpoint: await signedCheckpoint(reader, size, hashOf),
    records: proven,
    contents: [...contents.values()].sort((a, b) => (a.hash < b.hash ? -1 : 1)),
    gaps: [...gaps.values()].filter(({ hash, why }) => why === 'altered' || !contents.has(hash)),
    names: {
      ...Object.fromEntries(ids.map((id) => [id, actor(id).id === id ? actor(id).name : id])),
      [subject]: title,
    },
  };
  return { ...unsealed, seal: await signedNote(reader, sealText(unsealed, records)) };
}
