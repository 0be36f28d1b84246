import type { Reaction } from '../../platform/feature.ts';
import { whyRetired } from '../gates/expiry.ts';
import { settleWrite } from '../writes/advance.ts';
import { refreshBatch } from './hold.ts';
import { heldIn } from './queries.ts';

/** Released, they would only be refused, so nobody should be asked to read them. */
export const withdrawHeldWritesOfRetiredAgent: Reaction = {
  to: ['access.changed'],
  async react(change, record) {
    const reason = await whyRetired(change, record);
    if (!reason) return;
    const open = await change.db.selectFrom('batches').select('id').where('state', '=', 'open').execute();
    for (const { id } of open) {
      const theirs = (await heldIn(change.db, id)).filter(
        ({ proposed_by }) => proposed_by === record.target.id,
      );
      for (const write of theirs) await settleWrite(change, write, { state: 'withdrawn', reason });
      if (theirs.length > 0) await refreshBatch(change, id);
    }
  },
};
