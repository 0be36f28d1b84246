import type { LedgerRecordKind } from '#generated/api.ts';
import type { Guard, Veto } from '#server/platform/context.ts';
import { selectCase } from '#server/work/index.ts';
import { refuseIfStopped } from './stops.ts';

/** These tell of what has already happened outside. Refusing them would only hide it. */
const FACTS: readonly LedgerRecordKind[] = [
  'read.executed',
  'effect.executed',
  'write.committed',
  'write.rolled_back',
  'write.reconciled',
  'write.reverted',
];

export const holdStoppedAgents: Guard = async (reader, { route, params }) => {
  if (reader.actor.kind !== 'agent') return;
  const [onCase] = route.startsWith('/cases/{id}')
    ? await selectCase(reader.db, { id: params.id ?? '' })
    : [];
  await refuseIfStopped(reader, { agent_id: reader.actor.id, module: onCase?.module });
};

/** A route need not show which module or connector a command concerns, but the command's records do. */
export const undoStoppedWork: Veto = {
  to: 'all',
  async check(reader, { kind, lineage: { module, connector_id } }) {
    if (reader.actor.kind !== 'agent' || FACTS.includes(kind) || !(module ?? connector_id)) return;
    await refuseIfStopped(reader, { module, connector_id });
  },
};
