import type { Landed } from '../../../connectors/index.ts';
import type { Write } from '../../../generated/api.ts';
import { requireSecondPerson } from '../../platform/auth/access.ts';
import type { Change, Reader } from '../../platform/context.ts';
import { preparedCommand, type Input } from '../../platform/handlers.ts';
import { conflict, requireCurrent } from '../../platform/problem.ts';
import { updateInboxItem } from '../inbox/items.ts';
import { recordWrite, settleWrite, updateWrite } from './advance.ts';
import { contentsOf, findWrite, readWrite } from './queries.ts';
import { runOf } from './start.ts';
import type { WriteRow } from './tables.ts';

const MOST_ATTEMPTS = 3;

export async function askWhatLanded(reader: Reader, write: WriteRow): Promise<Landed> {
  const run = await runOf(reader, write);
  return run
    ? run.connector.whatLanded(run.operation)
    : { answer: 'unknown', reason: `${write.connector_id} now points at another system.` };
}

/** Nothing landed, so the grant is still unspent. The write meets every check again before it runs. */
async function queueAgain(change: Change, write: WriteRow): Promise<void> {
  await change.db
    .updateTable('write_grants')
    .set({ used_at: null })
    .where('write_id', '=', write.id)
    .execute();
  const { row_version } = await updateWrite(change, write, {
    state: 'approved',
    reason: null,
    alive_until: null,
  });
  await updateInboxItem(change, write.id, { state: 'settled', row_version });
}

function recordFinding(change: Change, write: WriteRow, requested: string, actual: string): Promise<unknown> {
  return recordWrite(change, write, {
    kind: 'write.reconciled',
    action: { requested, actual },
    event: { kind: 'write.settled', write_id: write.id },
  });
}

/** Acts on the target's answer. An effect is never sent again unasked, since its first request may yet arrive. */
export async function reconcile(change: Change, found: WriteRow, landed: Landed): Promise<void> {
  const write = await updateWrite(change, found, { landed: landed.answer });
  if (landed.answer === 'all') {
    await recordFinding(change, write, 'what_landed', 'all');
    const reason = 'It was interrupted. The target shows that all of it landed.';
    return settleWrite(change, write, { state: 'committed', changes: landed.changes, reason });
  }
  if (landed.answer === 'none' && write.form !== 'E' && write.attempts < MOST_ATTEMPTS) {
    await recordFinding(change, write, 'what_landed', 'none');
    return queueAgain(change, write);
  }
  await settleWrite(change, write, { state: 'unknown', code: landed.answer, reason: landed.reason });
}

async function findUnknown({ db }: Reader, id: string): Promise<WriteRow> {
  const write = await findWrite(db, id);
  return write.state === 'unknown'
    ? write
    : conflict('outcome_known', `The outcome of ${id} is no longer unknown.`);
}

export const checkWrite = preparedCommand(
  'checkWrite',
  async (reader, { params }) => {
    const asked = await findUnknown(reader, params.id);
    return { asked, landed: await askWhatLanded(reader, asked) };
  },
  async (change, { params }, { asked, landed }) => {
    const write = await findUnknown(change, params.id);
    requireCurrent(write, asked);
    await reconcile(change, write, landed);
    return readWrite(change, write.id);
  },
);

export async function resolveWrite(
  change: Change,
  id: string,
  shown: Input<'resolveWrite'>['body'],
): Promise<Write> {
  const write = await findUnknown(change, id);
  await requireSecondPerson(change, write.proposed_by, 'approver');
  requireCurrent({ ...write, artefact_hash: write.packet_hash }, shown);
  if (shown.decision === 'retry' && write.landed !== 'none') {
    conflict('not_retryable', 'A write is retried only when its target shows that none of it landed.');
  }

  await recordFinding(change, write, 'resolve', shown.decision);
  const reason = `${change.actor.name}: ${shown.reason.trim()}`;
  if (shown.decision === 'retry') await queueAgain(change, write);
  else if (shown.decision === 'not_landed')
    await settleWrite(change, write, { state: 'rolled_back', code: 'not_landed', reason });
  else
    await settleWrite(change, write, {
      state: 'committed',
      reason,
      changes: (await contentsOf(change.db, id)).packet.changes,
    });
  return readWrite(change, id);
}
