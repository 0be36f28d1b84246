import type { Write } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { preparedCommand, type Input } from '#server/platform/handlers.ts';
import { conflict, requireCurrent } from '#server/platform/problem.ts';
import { approvalEnd, recordFinding, settleWrite } from './advance.ts';
import { findWrite, readWrite } from './queries.ts';
import { askWhatLanded, reconcile, settleAsLanded } from './reconcile.ts';
import { requeue } from './requeue.ts';
import type { WriteRow } from './tables.ts';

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
    if (landed.answer === write.landed) await recordFinding(change, write, 'what_landed', landed.answer);
    await reconcile(change, write, landed);
    return readWrite(change, write.id);
  },
);

/** A person says what became of a write whose outcome is unknown. */
export async function resolveWrite(
  change: Change,
  id: string,
  shown: Input<'resolveWrite'>['body'],
): Promise<Write> {
  const write = await findUnknown(change, id);
  await requireSecondPerson(change, write.proposed_by, 'approver');
  requireCurrent({ ...write, artefact_hash: write.packet_hash }, shown);
  if (shown.decision === 'retry') {
    if (write.landed !== 'none')
      conflict('not_retryable', 'A write is retried only when its target shows that none of it landed.');
    await requeue(change, write, 'retry', { waits_until: approvalEnd(change) });
    return readWrite(change, id);
  }

  await recordFinding(change, write, 'resolve', shown.decision);
  const reason = `${change.actor.name}: ${shown.reason.trim()}`;
  if (shown.decision === 'landed') await settleAsLanded(change, write, reason);
  else await settleWrite(change, write, { state: 'rolled_back', code: 'not_landed', reason });
  return readWrite(change, id);
}
