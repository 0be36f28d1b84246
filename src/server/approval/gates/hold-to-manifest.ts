import { countOf } from '#core/text/words.ts';
import type { Veto } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { manifestOfCase } from '#server/work/index.ts';
import { readGate } from './queries.ts';

/** Otherwise the requester could choose an easier decider, or fewer, than the manifest names. */
export const holdGatesToManifest: Veto = {
  to: ['gate.opened'],
  async check(reader, { target }) {
    const gate = await readGate(reader, target.id);
    if (gate.key === null) return;
    const { gates } = await manifestOfCase(reader.db, gate.case_id);
    const declared = gates.find(({ key }) => key === gate.key);
    if (!declared) return;
    const { name, role, approvals = 1 } = declared;
    if (gate.role !== role) badField('/role', 'weaker_gate', `must be ${role} for ${name}`);
    if (gate.approvals_required < approvals)
      badField(
        '/approvals_required',
        'weaker_gate',
        `is too low: ${name} needs ${countOf(approvals, 'approval')}`,
      );
  },
};
