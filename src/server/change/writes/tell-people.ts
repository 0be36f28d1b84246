import { countOf } from '#core/text/words.ts';
import { readGate } from '#server/approval/index.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { HEADLINES, notify } from '#server/work/index.ts';
import { findBatch } from '../batches/queries.ts';
import { releasedFrom } from './lists.ts';
import { findWrite } from './queries.ts';
import type { WriteRow } from './tables.ts';

const FAILURES: Partial<Record<WriteRow['state'], string>> = {
  rolled_back: 'was rolled back',
  refused: 'was refused when it was about to run',
  withdrawn: 'was withdrawn before it ran',
};

function accountOf({ id, state, reason }: WriteRow): string {
  return `${id} ${FAILURES[state]}, and changed nothing. ${reason ?? ''}`.trim();
}

async function tellOfGate(change: Change, write: WriteRow, gateId: string): Promise<void> {
  const { state, decisions } = await readGate(change, gateId);
  if (state !== 'approved') return;
  await notify(change, {
    to: decisions.map(({ by }) => by.id),
    otherwise: 'approver',
    about: gateId,
    title: `Approved, but did not land: ${write.title}`,
    text: accountOf(write),
    tone: 'warn',
    link: { path: `/gates/writes/${write.id}`, label: 'Open the write' },
    case_id: write.case_id,
  });
}

/** One notice for the whole batch, which each further failure brings up to date. */
async function tellOfBatch(change: Change, write: WriteRow, batchId: string): Promise<void> {
  const released = await releasedFrom(change.db, batchId);
  if (!released.some(({ id }) => id === write.id)) return;
  const { decided_by, title } = await findBatch(change.db, batchId);
  const failed = released.filter(({ state }) => state in FAILURES);
  await notify(change, {
    to: [decided_by],
    otherwise: 'approver',
    about: batchId,
    title: `${failed.length} of ${countOf(released.length, 'released write')} did not land: ${title}`,
    text: failed.map(accountOf).join('\n'),
    tone: 'warn',
    link: { path: `/gates/batches/${batchId}`, label: 'Open the batch' },
  });
}

/** A write that people approved and that did not land comes back to them. An unknown outcome has its own item. */
export const tellApprovers: Reaction = {
  to: ['write.rolled_back', 'write.refused'],
  async react(change, { target }) {
    if (target.type !== 'write') return;
    const write = await findWrite(change.db, target.id);
    if (!(write.state in FAILURES)) return;
    if (write.gate_id) await tellOfGate(change, write, write.gate_id);
    else if (write.batch_id) await tellOfBatch(change, write, write.batch_id);
  },
};

export const tellOfRevert: Reaction = {
  to: ['write.committed', 'write.rolled_back', 'write.refused'],
  async react(change, { target, lineage: { reverts } }) {
    if (!reverts) return;
    const { id, title, state, reason, case_id, proposed_by } = await findWrite(change.db, target.id);
    const [headline, tone] = HEADLINES[state] ?? ['Did not run', 'bad'];
    await notify(change, {
      to: [proposed_by],
      // About the original, so that the news of a second try replaces that of the first.
      about: reverts,
      title: `${headline}: ${title}`,
      text: reason ?? undefined,
      tone,
      case_id,
      link: { path: `/gates/writes/${id}`, label: 'Open the revert' },
    });
  },
};
