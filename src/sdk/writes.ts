import { isPending } from '#core/writes/states.ts';
import type { EffectRow } from '#core/writes/effect.ts';
import type {
  ConnectorTable,
  NewRead,
  operations,
  NewWrite,
  ReadResult,
  Shape,
  Write,
  WriteShape,
} from '#generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

type RowFilter = Pick<
  NonNullable<operations['listWriteRows']['parameters']['query']>,
  'of' | 'table' | 'cause'
>;

export interface WriteCalls {
  /** The tables that a database connector reaches, with their columns, keys and triggers. */
  schema(connector: string): Promise<ConnectorTable[]>;
  /** Reads a connected system, by SQL or a structured query. A refusal is a value. */
  read(caseId: string, wanted: NewRead): Promise<ReadResult>;
  /** Asks for a standing approval. Wait on the shape's `gate_id`. */
  proposeShape(caseId: string, shape: WriteShape, why: string): Promise<Shape>;
  /** The server runs the write itself once it is allowed. A refusal is a write in the state `refused`. */
  proposeWrite(caseId: string, wanted: NewWrite): Promise<Write>;
  /** Only the state `committed` means that the target has changed. Otherwise `reason` says why not. */
  waitForWrite(writeId: string, options?: WaitOptions): Promise<Write>;
  /** Every row of a write's effect. The write itself holds only a sample of a large one. */
  writeRows(writeId: string, filter?: RowFilter): Promise<EffectRow[]>;
  /** Proposes to take back a committed write, as you last read it. */
  revertWrite(write: Pick<Write, 'id' | 'row_version'>, reason: string): Promise<Write>;
}

async function allPages<Item>(
  read: (cursor: string) => Promise<{ items: Item[]; next: string | null }>,
): Promise<Item[]> {
  const pages: Item[][] = [];
  for (let cursor: string | null = '0'; cursor !== null;) {
    const { items, next } = await read(cursor);
    pages.push(items);
    cursor = next;
  }
  return pages.flat();
}

export function writeCalls(link: Link): WriteCalls {
  return {
    schema: (id) =>
      allPages((cursor) =>
        bodyOf(link.GET('/control/connectors/{id}/schema', { params: { path: { id }, query: { cursor } } })),
      ),
    writeRows: (id, filter) =>
      allPages((cursor) =>
        bodyOf(
          link.GET('/writes/{id}/rows', {
            params: { path: { id }, query: { ...filter, cursor, limit: 500 } },
          }),
        ),
      ),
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
