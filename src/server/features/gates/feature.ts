import type { Feature } from '../../platform/feature.ts';
import { command } from '../../platform/handlers.ts';
import { badField, conflict, requireCurrent } from '../../platform/problem.ts';
import { findWorkableCase } from '../cases/queries.ts';
import type { InboxDecider } from '../inbox/items.ts';
import { decideGate } from './decide-gate.ts';
import { expireOverdueGates, withdrawGatesOfEndedCase, withdrawGatesOfRetiredAgent } from './expiry.ts';
import { openGate, reviseGate } from './open-gate.ts';
import { getGate, listGates, readGate } from './queries.ts';
import { indexQueuedGates } from './search.ts';
import { migrations } from './tables.ts';

const open = command('openGate', async (change, { params, body }) =>
  openGate(change, await findWorkableCase(change, params.id), { ...body, kind: 'request' }),
);

const revise = command('reviseGate', async (change, { params, body }) => {
  const gate = await readGate(change, params.id);
  await findWorkableCase(change, gate.case_id);
  requireCurrent(gate, body);
  // Otherwise an agent could pass its own words off as a packet that the server had built and checked.
  if (gate.kind !== 'request')
    conflict('wrong_gate_kind', 'The server built this packet. Propose the change again instead.');
  return reviseGate(change, gate, body);
});

const decide = command('decideGate', (change, { params, body }) => decideGate(change, params.id, body));

const decideFromInbox: InboxDecider = (change, id, { decision, ...shown }) =>
  decision === 'approve' || decision === 'reject' || decision === 'request_changes'
    ? decideGate(change, id, { ...shown, decision })
    : badField('/decision', 'wrong_decision', 'must be approve, reject or request_changes for a gate');

export const feature: Feature = {
  migrations,
  handlers: [listGates, getGate, open, revise, decide],
  inboxDeciders: { gate: decideFromInbox },
  reactions: [withdrawGatesOfEndedCase, withdrawGatesOfRetiredAgent],
  jobs: [expireOverdueGates, indexQueuedGates],
};
