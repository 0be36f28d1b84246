import type { Feature } from '#server/platform/feature.ts';
import { command, preparedCommand } from '#server/platform/handlers.ts';
import { conflict, requireCurrent } from '#server/platform/problem.ts';
import { decisionAmong, findWorkableCase, type InboxDecider } from '#server/work/index.ts';
import { commentOnGate, listComments, settleTalkOfEndedGate } from './comments.ts';
import { decideGate } from './decide-gate.ts';
import { expireOverdueGates, withdrawGatesOfEndedCase, withdrawGatesOfRetiredAgent } from './expiry.ts';
import { holdGatesToManifest } from './hold-to-manifest.ts';
import { openGate, reviseGate } from './open-gate.ts';
import { digestAhead } from './packet.task.ts';
import { gateAccess, getGate, listGates, readGate } from './queries.ts';
import { indexQueuedGates } from './search.ts';
import { migrations } from './tables.ts';
import { followNewAsking, tellOfGate } from './tell-askers.ts';

const open = preparedCommand(
  'openGate',
  (reader, { body }) => digestAhead(reader, body.packet),
  async (change, { params, body }, digest) =>
    openGate(change, await findWorkableCase(change, params.id), { ...body, kind: 'request' }, digest),
);

const revise = preparedCommand(
  'reviseGate',
  (reader, { body }) => digestAhead(reader, body.packet),
  async (change, { params, body }, digest) => {
    const gate = await readGate(change, params.id);
    await findWorkableCase(change, gate.case_id);
    requireCurrent(gate, body);
    // Otherwise an agent could pass its own words off as a packet that the server had built and checked.
    if (gate.kind !== 'request')
      conflict('wrong_gate_kind', 'The server built this packet. Propose the change again instead.');
    return reviseGate(change, gate, body, digest);
  },
);

const decide = command('decideGate', (change, { params, body }) => decideGate(change, params.id, body));

const decideFromInbox: InboxDecider = (change, id, { decision, ...shown }) =>
  decideGate(change, id, {
    ...shown,
    decision: decisionAmong(['approve', 'reject', 'request_changes'], decision, 'a gate'),
  });

export const feature: Feature = {
  migrations,
  agentAccess: { '/gates/{id}': gateAccess },
  handlers: [listGates, getGate, open, revise, decide, listComments, commentOnGate],
  inboxDeciders: { gate: decideFromInbox },
  vetoes: [holdGatesToManifest],
  reactions: [
    withdrawGatesOfEndedCase,
    withdrawGatesOfRetiredAgent,
    settleTalkOfEndedGate,
    tellOfGate,
    followNewAsking,
  ],
  jobs: [expireOverdueGates, indexQueuedGates],
};
