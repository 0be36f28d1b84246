import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Expression } from 'kysely';
import { secondsAfter } from '#core/time/instant.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { sliceOf, withSpooled, type Bytes } from '#server/platform/spool.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { sweep } from '#server/platform/sweep.ts';

/** Content that a command can keep at little cost: its few bytes, or the number of its parts in the store. */
export interface Staged {
  hash: string;
  content: Buffer;
  parts: number;
}

/** What one transaction writes of a file. Every other command waits for that long. */
const PART_BYTES = 256 * 1024;
const LOOSE_FOR_S = 3600;

export async function inOnePiece(bytes: Bytes, hash: string): Promise<Staged> {
  return { hash, content: await sliceOf(bytes, 0, bytes.byteLength), parts: 0 };
}

/** Stores large content ahead of its command, a part at a time. Unless something then keeps it, it is dropped. */
export async function stage(
  { services: { store }, now }: Reader,
  bytes: Bytes,
  hash: string,
): Promise<Staged> {
  if (bytes.byteLength <= PART_BYTES) return inOnePiece(bytes, hash);
  await store.write((db) =>
    db
      .insertInto('loose_contents')
      .values({ hash, since: now })
      .onConflict((clash) => clash.column('hash').doUpdateSet({ since: now }))
      .execute(),
  );
  const parts = Math.ceil(bytes.byteLength / PART_BYTES);
  for (let position = 0; position < parts; position++) {
    const content = await sliceOf(bytes, position * PART_BYTES, PART_BYTES);
    await store.write((db) =>
      db
        .insertInto('content_parts')
        .values({ hash, position, content })
        .onConflict((clash) => clash.doNothing())
        .execute(),
    );
  }
  return { hash, content: Buffer.alloc(0), parts };
}

/** A server that was paused for long may find that what it staged has been dropped. */
export async function requireWhole(db: Database, { hash, parts }: Staged): Promise<void> {
  if (parts === 0) return;
  const found = await db.selectFrom('content_parts').select('position').where('hash', '=', hash).execute();
  if (found.length !== parts)
    throw new Error(`Only ${found.length} of the ${parts} parts of ${hash} are stored.`);
}

/** Keeps content under its hash, once however often it comes. */
export async function keepStaged({ db }: Change, staged: Staged): Promise<void> {
  await requireWhole(db, staged);
  await db
    .insertInto('paper_contents')
    .values(staged)
    .onConflict((clash) => clash.doNothing())
    .execute();
}

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** The hashes of customers' files that wait for their request to be sent. */
    waitingUploads: (db: Database) => Expression<string | null>;
  }
}

export const dropLooseContents = sweep(
  'drop contents that nothing kept',
  ({ db, now, services }) =>
    db
      .selectFrom('loose_contents')
      .select('hash')
      .where('since', '<', secondsAfter(now, -LOOSE_FOR_S))
      .where('hash', 'not in', services.lookups.waitingUploads(db))
      .limit(1)
      .execute(),
  async ({ db }, { hash }) => {
    const kept = db
      .selectFrom('paper_contents')
      .select('hash')
      .where('hash', '=', hash)
      .where('parts', '>', 0);
    if (!(await kept.executeTakeFirst()))
      await db.deleteFrom('content_parts').where('hash', '=', hash).execute();
    await db.deleteFrom('loose_contents').where('hash', '=', hash).execute();
  },
);

export async function* partsOf(db: Database, { hash, content, parts }: Staged): AsyncGenerator<Buffer> {
  if (parts === 0) yield content;
  for (let position = 0; position < parts; position++) {
    const part = db.selectFrom('content_parts').select('content').where('hash', '=', hash);
    yield (await part.where('position', '=', position).executeTakeFirstOrThrow()).content;
    // SQLite answers without yielding, which would starve every other request.
    await setImmediate();
  }
}

/** Gives a task the bytes without holding a large file in memory. Large ones take turns. */
export function withBytes<Result>(
  { db, services: { workers, options } }: Reader,
  staged: Staged,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  if (staged.parts === 0) return workers.inTurn(staged.content.length, () => use(staged.content));
  return workers.inTurn(staged.parts * PART_BYTES, () =>
    withSpooled(options.dataDir, partsOf(db, staged), use),
  );
}

export function findContent(db: Database, hash: string): Promise<Staged> {
  return db.selectFrom('paper_contents').selectAll().where('hash', '=', hash).executeTakeFirstOrThrow();
}

export async function contentOf(db: Database, { hash }: { hash: string }): Promise<Buffer> {
  const parts = [];
  for await (const part of partsOf(db, await findContent(db, hash))) parts.push(part);
  return Buffer.concat(parts);
}

/** Hashes anew the bytes that the version of a paper in this record would be opened with. */
export async function hashOfStoredPaper(db: Database, seqNo: number): Promise<string> {
  const version = await db
    .selectFrom('paper_versions')
    .select('hash')
    .where('seq_no', '=', seqNo)
    .executeTakeFirstOrThrow();
  const hash = createHash('sha256');
  for await (const part of partsOf(db, await findContent(db, version.hash))) hash.update(part);
  return hash.digest('hex');
}
