// The stored part of the tree. A job keeps it, so that no command waits for it, and an upgrade is that job catching up.
import { setImmediate } from 'node:timers/promises';
import {
  GrowingTree,
  halvesOf,
  leafOf,
  parentOf,
  wholeSpansOf,
  type Span,
  type TreeHash,
} from '#core/proof/merkle.ts';
import type { Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { Problem } from '#server/platform/problem.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    /** The hash, in hex, of the `width` entries that end with record `last`. */
    ledger_tree: { width: number; last: number; hash: string };
  }
}

export const migrations: Migrations = {
  '0214-ledger-tree': [
    `create table ledger_tree (width bigint not null, last bigint not null, hash text not null, primary key (width, last))`,
  ],
};

/** Smaller subtrees are hashed when they are needed, so the tree takes one row for every eight records. */
const LEAST_WIDTH = 16;
const RECORDS_A_STEP = 2048;
/** Up to so many records that the job has not reached yet are hashed for a request. */
const MOST_BEHIND = 4 * RECORDS_A_STEP;
const LOG_EVERY_RECORDS = 64 * RECORDS_A_STEP;

const selectNode = prepared(['width', 'last'], (db, { width, last }) =>
  db.selectFrom('ledger_tree').select('hash').where('width', '=', width).where('last', '=', last),
);
const selectHashes = prepared(['start', 'end'], (db, { start, end }) =>
  db
    .selectFrom('ledger')
    .select('record_hash')
    .where('seq_no', '>', start)
    .where('seq_no', '<=', end)
    .orderBy('seq_no'),
);

async function recordHashes(db: Database, [start, end]: Span): Promise<string[]> {
  const rows = await selectHashes(db, { start, end });
  if (rows.length !== end - start || rows.some(({ record_hash }) => !/^[0-9a-f]{64}$/.test(record_hash)))
    throw new Problem(
      409,
      'ledger_broken',
      `The ledger is damaged between records ${start + 1} and ${end}. Verify it in Control.`,
    );
  return rows.map(({ record_hash }) => record_hash);
}

/** Gives the hash of any subtree, and remembers it for the proofs that follow. */
export function treeReader(db: Database): (span: Span) => Promise<TreeHash> {
  const known = new Map<string, TreeHash>();
  const leaves = new Map<number, TreeHash>();
  async function find([start, end]: Span): Promise<TreeHash> {
    const width = end - start;
    if (width === 0) return new GrowingTree().root;
    const isStored = width >= LEAST_WIDTH && Number.isInteger(Math.log2(width));
    const [stored] = isStored ? await selectNode(db, { width, last: end }) : [];
    if (stored) return Buffer.from(stored.hash, 'hex');
    if (width <= LEAST_WIDTH && !leaves.has(start))
      for (const [index, hash] of (await recordHashes(db, [start, end])).entries())
        leaves.set(start + index, leafOf(hash));
    if (width === 1) return leaves.get(start) as TreeHash;
    const [left, right] = halvesOf([start, end]);
    return parentOf(await hashOf(left), await hashOf(right));
  }
  async function hashOf(span: Span): Promise<TreeHash> {
    const hash = known.get(String(span)) ?? (await find(span));
    known.set(String(span), hash);
    return hash;
  }
  return hashOf;
}

export async function proofOf(
  hashOf: (span: Span) => Promise<TreeHash>,
  spans: readonly Span[],
): Promise<string[]> {
  const proof = [];
  for (const span of spans) proof.push(Buffer.from(await hashOf(span)).toString('base64'));
  return proof;
}

export async function treeProgress(
  db: Database,
): Promise<{ records: number; built: number; ready: boolean }> {
  const newest = db
    .selectFrom('ledger_tree')
    .select('last')
    .where('width', '=', LEAST_WIDTH)
    .orderBy('last', 'desc')
    .limit(1);
  const built = (await newest.executeTakeFirst())?.last ?? 0;
  const { seq_no: records } = await ledgerHead(db);
  return { records, built, ready: records - built <= MOST_BEHIND };
}

/** The size of the tree, once proofs in it can be had. */
export async function treeSize(db: Database): Promise<number> {
  const { records, built, ready } = await treeProgress(db);
  if (ready) return records;
  throw new Problem(
    503,
    'tree_not_ready',
    `The ledger's tree is still being built: ${built} of ${records} records. Try again shortly.`,
  );
}

/** Each step commits by itself, so a server that is stopped loses at most one, and two servers may both take it. */
async function addStep({ store }: Services, [built, end]: Span): Promise<void> {
  const hashOf = treeReader(store.db);
  const edge = [];
  for (const span of wholeSpansOf([0, built])) edge.push(await hashOf(span));
  const tree = new GrowingTree(built, edge);
  const nodes: Tables['ledger_tree'][] = [];
  const keep = ([start, last]: Span, hash: TreeHash): void => {
    if (last - start >= LEAST_WIDTH)
      nodes.push({ width: last - start, last, hash: Buffer.from(hash).toString('hex') });
  };
  for (const hash of await recordHashes(store.db, [built, end])) tree.add(hash, keep);
  await store.write((db) =>
    db
      .insertInto('ledger_tree')
      .values(nodes)
      .onConflict((clash) => clash.doNothing())
      .execute(),
  );
}

export const growTree: Job = {
  name: "grow the ledger's tree",
  everySeconds: 2,
  async run(services) {
    const { records, built, ready } = await treeProgress(services.store.db);
    const whole = records - (records % LEAST_WIDTH);
    for (let start = built; start < whole && !services.closing.aborted; start += RECORDS_A_STEP) {
      if (!ready && (start - built) % LOG_EVERY_RECORDS === 0)
        services.log.warn(`building the ledger's tree: ${start} of ${records} records`);
      await addStep(services, [start, Math.min(whole, start + RECORDS_A_STEP)]);
      await setImmediate();
    }
  },
};

/** Compares the stored tree with the subtrees that the records really make, as each is completed. */
export async function findWrongNode(
  db: Database,
  made: readonly [Span, TreeHash][],
): Promise<Span | undefined> {
  for (const [[start, last], hash] of made.filter(([[from, to]]) => to - from >= LEAST_WIDTH)) {
    const [stored] = await selectNode(db, { width: last - start, last });
    if (stored && stored.hash !== Buffer.from(hash).toString('hex')) return [start, last];
  }
  return undefined;
}
