import { setImmediate } from 'node:timers/promises';
import type { Landed, Receipt } from '../../../connectors/index.ts';
import { withoutUnknownKeys } from '../../../core/writes/effect.ts';
import { storeEffect } from '../../../core/writes/stored-effect.ts';
import type { Write } from '../../../generated/api.ts';
import { requireSecondPerson } from '../../platform/auth/access.ts';
import { readerFor, SYSTEM, type Change, type Reader, type Services } from '../../platform/context.ts';
import { preparedCommand, type Input } from '../../platform/handlers.ts';
import { conflict, requireCurrent } from '../../platform/problem.ts';
import { transact } from '../../platform/transact.ts';
import { updateInboxItem } from '../inbox/items.ts';
import { recordWrite, settleWrite, updateWrite, type Outcome } from './advance.ts';
import { withRows } from './effects.ts';
import type { Performed } from './perform.ts';
import { contentsOf, findWrite, readWrite } from './queries.ts';
import { runOf } from './start.ts';
import type { WriteRow } from './tables.ts';

const MOST_ATTEMPTS = 3;

type Reported = Pick<Outcome, 'changes' | 'result'>;
type Answer = Exclude<Landed, Receipt> | ({ answer: 'all' } & Reported);

/** Hashes the rows, which may be many, so it comes before the transaction that records them. */
async function reported({ changes, effect }: Receipt): Promise<Reported> {
  return { changes, result: effect && (await storeEffect(effect, setImmediate)) };
}

async function askWhatLanded(reader: Reader, write: WriteRow): Promise<Answer> {
  const run = await runOf(reader, write);
  if (!run) return { answer: 'unknown', reason: `${write.connector_id} now points at another system.` };
  const landed = await run.connector.whatLanded(run.operation);
  return landed.answer === 'all' ? { answer: 'all', ...(await reported(landed)) } : landed;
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
async function reconcile(change: Change, found: WriteRow, landed: Answer): Promise<void> {
  const write = await updateWrite(change, found, { landed: landed.answer });
  if (landed.answer === 'all') {
    await recordFinding(change, write, 'what_landed', 'all');
    const reason = 'It was interrupted. The target shows that all of it landed.';
    return settleWrite(change, write, {
      state: 'committed',
      changes: landed.changes,
      result: landed.result,
      reason,
    });
  }
  if (landed.answer === 'none' && write.form !== 'E' && write.attempts < MOST_ATTEMPTS) {
    await recordFinding(change, write, 'what_landed', 'none');
    return queueAgain(change, write);
  }
  await settleWrite(change, write, { state: 'unknown', code: landed.answer, reason: landed.reason });
}

/** Does nothing if another server has ended this attempt first. */
function ifStillRunning(
  services: Services,
  { id, attempts }: WriteRow,
  end: (change: Change, write: WriteRow) => Promise<void>,
): Promise<void> {
  return transact(services, SYSTEM, async (change) => {
    const write = await findWrite(change.db, id);
    if (write.state === 'running' && write.attempts === attempts) await end(change, write);
  });
}

export async function recover(services: Services, interrupted: WriteRow): Promise<void> {
  const landed = await askWhatLanded(readerFor(services), interrupted);
  await ifStillRunning(services, interrupted, (change, write) => reconcile(change, write, landed));
}

/** Records how an attempt ended. Where that is in doubt, the target is asked. */
export async function endAttempt(services: Services, attempt: WriteRow, performed: Performed): Promise<void> {
  if (!performed.ok) {
    // A retry can be refused because the attempt before it has landed after all.
    const isInDoubt =
      attempt.attempts > 1 && (await askWhatLanded(readerFor(services), attempt)).answer !== 'none';
    if (isInDoubt || performed.refusal.code === 'outcome_unknown') return recover(services, attempt);
  }
  const outcome: Outcome = performed.ok
    ? { state: 'committed', ...(await reported(performed.value)) }
    : { state: 'rolled_back', ...performed.refusal };
  await ifStillRunning(services, attempt, (change, write) => settleWrite(change, write, outcome));
}

/** When a person says that a write landed, all that is known of its result is what was approved. */
async function asApproved({ db }: Reader, id: string): Promise<Reported> {
  const { changes, effect } = (await contentsOf(db, id)).packet;
  return { changes, result: effect && (await storeEffect(withoutUnknownKeys(await withRows(db, effect)))) };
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
      ...(await asApproved(change, id)),
    });
  return readWrite(change, id);
}
