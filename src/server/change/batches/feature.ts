import { listOf } from '#core/text/words.ts';
import { releaseHash } from '#core/writes/states.ts';
import type { Batch, WriteState } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import { actorOf } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, type Input } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import {
  decisionAmong,
  readInboxItem,
  takeTeamTurn,
  updateInboxItem,
  type InboxDecider,
} from '#server/work/index.ts';
import { grantWrite, settleWrite } from '../writes/advance.ts';
import { heldIn, releasedFrom } from '../writes/lists.ts';
import { batchAccess, findBatch, getBatch, listBatches, readBatch } from './queries.ts';
import { migrations, type BatchRow } from './tables.ts';

const FATES: Partial<Record<WriteState, string>> = {
  approved: 'was released and is waiting to run',
  running: 'is running now',
  unknown: 'was started, and may have landed',
  committed: 'has run',
  reverted: 'has run, and was then reverted',
};

/** Whoever came too late must not go away believing that their strike held, or that their release did. */
async function describeEarlierEnd({ db }: Change, batch: BatchRow, wanted: string[]): Promise<string> {
  const { id, decided_by } = batch;
  if (decided_by === null) return `Every write in ${id} was withdrawn.`;
  const released = await releasedFrom(db, id);
  const unwanted = released
    .filter((write) => !wanted.includes(write.id))
    .map(
      (write) =>
        `${write.id}, which you did not release, ${FATES[write.state] ?? 'was released but changed nothing'}.`,
    );
  const missing = wanted.filter((each) => !released.some((write) => write.id === each));
  return [
    `${(await actorOf(db, decided_by)).name} has already decided ${id}.`,
    ...unwanted,
    ...(missing.length > 0 ? [`${listOf(missing, 'and')} will not run.`] : []),
  ].join(' ');
}

async function decideBatch(change: Change, id: string, shown: Input<'decideBatch'>['body']): Promise<Batch> {
  const { db, actor, now } = change;
  const batch = await findBatch(db, id);
  if (batch.state !== 'open')
    conflict('batch_not_open', await describeEarlierEnd(change, batch, shown.release));
  const held = await heldIn(db, id);
  const released = held.filter((write) => shown.release.includes(write.id));
  const struck = held.filter((write) => !released.includes(write));
  const artefact_hash = releaseHash(released.map(({ packet_hash }) => packet_hash));
  const reason = shown.reason?.trim();

  requireCurrent({ ...batch, artefact_hash }, shown);
  if (released.length < shown.release.length)
    badField('/release', 'not_held', `names a write that is not held in ${id}`);
  if (struck.length > 0 && !reason)
    badField('/reason', 'reason_required', 'is required when a write is struck');
  for (const write of released) await requireSecondPerson(change, write.proposed_by, 'approver');

  const turn = await takeTeamTurn(change, id);
  const row_version = batch.row_version + 1;
  const decided = {
    state: 'decided',
    row_version,
    released: released.length,
    decided_by: actor.id,
    decided_at: now,
    reason,
  } as const;
  await db.updateTable('batches').set(decided).where('id', '=', id).execute();
  await updateInboxItem(change, id, { state: 'settled', row_version });
  const record = await change.record({
    kind: 'batch.decided',
    target: { type: 'batch', id },
    action: released.length > 0 ? 'release' : 'strike',
    lineage: { shape_id: batch.shape_id, ...turn },
    counts: { released: released.length, struck: struck.length },
    hashes: { artefact: artefact_hash },
  });
  change.announce(record, { kind: 'batch.decided', batch_id: id }, ['control', 'gates:approver']);
  for (const write of released)
    await grantWrite(change, write, { source: 'batch', packet_hash: write.packet_hash, approvals: 1 });
  for (const write of struck)
    await settleWrite(change, write, {
      state: 'rejected',
      code: 'struck',
      reason: `${actor.name}: ${reason}`,
    });
  return readBatch(change, id);
}

/** The Inbox's own route decides the whole batch one way. */
const decideFromInbox: InboxDecider = async (change, id, { decision: given, ...shown }) => {
  const decision = decisionAmong(['approve', 'reject'], given, 'a batch');
  requireCurrent(await readInboxItem(change.db, id), shown);
  if (decision === 'reject')
    return decideBatch(change, id, { ...shown, release: [], artefact_hash: releaseHash([]) });
  return decideBatch(change, id, {
    ...shown,
    release: (await heldIn(change.db, id)).map((write) => write.id),
  });
};

const decide = command('decideBatch', (change, { params, body }) => decideBatch(change, params.id, body));

export const feature: Feature = {
  migrations,
  agentAccess: { '/batches/{id}': batchAccess },
  handlers: [listBatches, getBatch, decide],
  inboxDeciders: { batch: decideFromInbox },
};
