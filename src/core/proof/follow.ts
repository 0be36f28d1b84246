import { provesConsistency, sameHash, type TreeHead } from './merkle.ts';
import { bytesOf, openCheckpoint, type VerifierKey } from './note.ts';

/** A fault is final. A server that cannot be reached shows nothing, so that is thrown instead. */
export type Followed = { head: TreeHead; fault?: undefined } | { fault: string };

/** Proves that the ledger in a server's newest note begins with the one that is known. */
export async function followLedger(
  known: TreeHead | undefined,
  note: string,
  key: VerifierKey,
  fetchProof: (from: number, to: number) => Promise<string[]>,
): Promise<Followed> {
  const head = openCheckpoint(note, key);
  if (!head)
    return { fault: 'The server’s checkpoint is not signed by the key that is known for this ledger.' };
  if (!known || known.size === 0) return { head };
  if (head.size < known.size)
    return {
      fault: `The ledger had ${known.size} records and now has ${head.size}: the end of the ledger was cut off.`,
    };
  const isConsistent =
    head.size === known.size
      ? sameHash(head.root, known.root)
      : provesConsistency(known, head, (await fetchProof(known.size, head.size)).map(bytesOf));
  return isConsistent
    ? { head }
    : {
        fault: `The first ${known.size} records are not the ones that were there before: the ledger was rewritten.`,
      };
}
