import { hashJson } from '#core/json/hash.ts';
import { excerpt } from '#core/text/words.ts';
import { hasExpired } from '#core/writes/auditor.ts';
import type { ShapeGatePacket, WriteShape } from '#generated/api.ts';
import {
  DEFAULT_LIFETIME_S,
  expireGate,
  openGate,
  readGate,
  type GateRequest,
} from '#server/approval/index.ts';
import type { Change } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { badField, conflict, requireCurrent, type Shown } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { findCase, findWorkableCase } from '#server/work/index.ts';
import { findConnector } from '../connectors/registry.ts';
import { requireCaseTypes } from './case-types.ts';
import { documentOf, findShape, newestShapeNamed, presentShape, requireSoundShape } from './queries.ts';
import type { ShapeRow } from './tables.ts';
import { recordShape, updateShape } from './versions.ts';

async function findApproved({ db }: Change, id: string, shown: Shown): Promise<ShapeRow> {
  const row = await findShape(db, id);
  if (row.state !== 'approved') conflict('shape_not_approved', `${id} is ${row.state}.`);
  requireCurrent(row, shown);
  return row;
}

/** A gate does not outlast the shape that it asks for. */
function gateFor({ now }: Change, packet: ShapeGatePacket): GateRequest {
  const secondsLeft = Math.floor((Date.parse(packet.shape.expires_at) - Date.parse(now)) / 1000);
  // Date.parse knows no leap second, and gives NaN for one.
  return {
    kind: 'shape',
    packet,
    connector: packet.shape.connector,
    expires_in_s: secondsLeft < DEFAULT_LIFETIME_S ? secondsLeft : undefined,
  };
}

export const proposeShape = command('proposeShape', async (change, { params, body }) => {
  const onCase = await findWorkableCase(change, params.id);
  const shape = requireSoundShape(body.shape);
  if (hasExpired(shape.expires_at, change.now))
    badField('/shape/expires_at', 'already_expired', 'must be in the future');
  if (!(await findConnector(change, shape.connector)))
    badField('/shape/connector', 'unknown_connector', 'is not the id of a connector');
  const namesake = await newestShapeNamed(change.db, shape.name);
  if (namesake?.state === 'proposed' || namesake?.state === 'approved') {
    conflict(
      'shape_name_taken',
      `${namesake.id} is already ${namesake.state} as ${shape.name}. Use it, or choose another name.`,
    );
  }

  const id = await change.nextId('SH');
  const packet: ShapeGatePacket = {
    title: excerpt(`New shape: ${shape.title}`, 200),
    why: body.why,
    shape_id: id,
    shape,
  };
  const gate = await openGate(change, onCase, gateFor(change, packet));
  await insertRows(change.db, 'shapes', {
    id,
    position: (await ledgerHead(change.db)).seq_no,
    row_version: 1,
    state: 'proposed',
    name: shape.name,
    connector_id: shape.connector,
    version: 1,
    document: JSON.stringify(shape),
    case_id: onCase.id,
    gate_id: gate.id,
    proposed_by: change.actor.id,
  });
  return presentShape(change, await findShape(change.db, id));
});

export const extendShape = command('extendShape', async (change, { params: { id }, body }) => {
  const row = await findApproved(change, id, body);
  if (row.extension_gate_id)
    conflict('extension_pending', `An extension already waits at ${row.extension_gate_id}.`);
  const current = documentOf(row);
  const { expires_at = current.expires_at, add_case_types = [] } = body;
  const added = add_case_types
    .map((type) => type.trim())
    .filter((type) => !current.case_types.includes(type));
  await requireCaseTypes(change.db, '/add_case_types', added);
  const case_types = [...new Set([...current.case_types, ...added])];
  const shape: WriteShape = { ...current, expires_at, case_types };

  if (!hasExpired(current.expires_at, expires_at))
    badField('/expires_at', 'not_later', `cannot be before ${current.expires_at}`);
  if (hasExpired(expires_at, change.now)) badField('/expires_at', 'already_expired', 'must be in the future');
  if (hashJson(shape) === hashJson(current))
    badField('/expires_at', 'nothing_to_extend', 'must be later, or a case type must be added');

  const packet: ShapeGatePacket = {
    title: excerpt(`Extend shape: ${shape.title}`, 200),
    why: body.why,
    shape_id: id,
    shape,
    extends: { version: row.version, expires_at: current.expires_at, case_types: current.case_types },
  };
  // A shape outlives the case that proposed it, and its gates stay together there.
  const gate = await openGate(change, await findCase(change.db, row.case_id), gateFor(change, packet));
  return presentShape(change, await updateShape(change, row, { extension_gate_id: gate.id }));
});

export const revokeShape = command('revokeShape', async (change, { params: { id }, body }) => {
  const row = await findApproved(change, id, body);
  const revoked = await updateShape(change, row, {
    state: 'revoked',
    reason: body.reason.trim(),
    extension_gate_id: null,
  });
  await recordShape(change, revoked, 'shape.revoked', 'revoke');
  if (row.extension_gate_id)
    await expireGate(change, await readGate(change, row.extension_gate_id), 'Its shape was revoked.');
  return presentShape(change, revoked);
});
