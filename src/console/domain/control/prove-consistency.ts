import { base64 } from '@scure/base';
import { followLedger } from '#core/proof/follow.ts';
import { bytesOf, readVerifierKey } from '#core/proof/note.ts';
import { http } from '#console/api/client.ts';
import { fetchNote } from '../proof/files.ts';

export interface KnownTree {
  size: number;
  root: string;
  /** The key that signs for it. */
  key: string;
}

async function fetchProof(from: number, to: number): Promise<string[]> {
  return (
    (await http.GET('/control/ledger/consistency', { params: { query: { from, to } } })).data?.proof ?? []
  );
}

/** Gives the fault if there is one. Otherwise `onGrown` gets the newer tree, which the next one must begin with. */
export async function proveConsistency(
  tree: KnownTree,
  onGrown: (tree: KnownTree) => void,
): Promise<string | null> {
  const known = { size: tree.size, root: bytesOf(tree.root) };
  const followed = await followLedger(known, await fetchNote(), readVerifierKey(tree.key), fetchProof);
  if (followed.fault !== undefined) return followed.fault;
  const { size, root } = followed.head;
  if (size > tree.size) onGrown({ ...tree, size, root: base64.encode(root) });
  return null;
}
