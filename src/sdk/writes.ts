import { isPending } from '../core/writes/states.ts';
import type { NewRead, NewWrite, ReadResult, Shape, Write, WriteShape } from '../generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

export interface WriteCalls {
  /** Reads a connected system. A refusal is a value. */
  read(caseId: string, wanted: NewRead): Promise<ReadResult>;
  /** Asks for a standing approval. Wait on the shape's `gate_id`. */
  proposeShape(caseId: string, shape: WriteShape, why: string): Promise<Shape>;
  /** The server runs the write itself once it is allowed. A refusal is a write in the state `refused`. */
  proposeWrite(caseId: string, wanted: NewWrite): Promise<Write>;
  /** Only the state `committed` means that the target has changed. Otherwise `reason` says why not. */
  waitForWrite(writeId: string, options?: WaitOptions): Promise<Write>;
  /** Proposes the teardown of a committed write, as you last read it. */
  revertWrite(write: Pick<Write, 'id' | 'row_version'>, reason: string): Promise<Write>;
}

export function writeCalls(link: Link): WriteCalls {
  return {
    read: (id, body) => bodyOf(link.POST('/cases/{id}/reads', { params: { path: { id } }, body })),
    proposeShape: (id, shape, why) =>
      bodyOf(link.POST('/cases/{id}/shapes', { params: { path: { id } }, body: { shape, why } })),
    proposeWrite: (id, body) => bodyOf(link.POST('/cases/{id}/writes', { params: { path: { id } }, body })),
    waitForWrite: (id, options) =>
      waitFor(
        (wait) => link.GET('/writes/{id}', { params: { path: { id }, query: { wait } } }),
        ({ state }) => isPending(state),
        options,
      ),
    revertWrite: ({ id, row_version }, reason) =>
      bodyOf(link.POST('/writes/{id}/revert', { params: { path: { id } }, body: { row_version, reason } })),
  };
}
