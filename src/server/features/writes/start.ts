import type { Connector, ConnectorOperation } from '../../../connectors/index.ts';
import { hasEnded } from '../../../core/case-rules.ts';
import { effectOf, resultOf } from '../../../core/writes/effect.ts';
import { needsOf } from '../../../core/writes/facts.ts';
import { hashPacket } from '../../../core/writes/packet.ts';
import type { Permission, WritePacket } from '../../../generated/api.ts';
import type { Change, Reader } from '../../platform/context.ts';
import type { Tables } from '../../platform/store/tables.ts';
import { findCase } from '../cases/queries.ts';
import { findConnector } from '../connectors/registry.ts';
import { permissionFor } from '../policies/permission.ts';
import { recordWrite, settleWrite, updateWrite } from './advance.ts';
import { aliveUntil } from './heartbeat.ts';
import { factsOfWrite } from './log.ts';
import { contentsOf, findWrite, holdUpOf } from './queries.ts';
import { withPages } from './effects.ts';
import { auditNow, refusalByAuditor, refusalByPipeline } from './judge.ts';
import type { Refusal } from './proposal.ts';
import type { WriteRow } from './tables.ts';

export interface Run {
  write: WriteRow;
  connector: Connector;
  operation: ConnectorOperation;
}

function grantOf({ db }: Reader, id: string): Promise<Tables['write_grants']> {
  return db.selectFrom('write_grants').selectAll().where('write_id', '=', id).executeTakeFirstOrThrow();
}

/** Undefined when the connector no longer points where the dry run looked. */
export async function runOf(reader: Reader, write: WriteRow): Promise<Run | undefined> {
  const target = await findConnector(reader, write.connector_id);
  if (target?.targetHash !== write.target_hash) return undefined;
  const { packet } = await contentsOf(reader.db, write.id);
  const { packet_hash } = await grantOf(reader, write.id);
  const { pages } = await withPages(reader.db, effectOf(packet));
  const restores = write.reverts
    ? await withPages(reader.db, resultOf(await contentsOf(reader.db, write.reverts)))
    : undefined;
  // Another installation may use the same target, and has a WR-1 of its own.
  const id = `${write.id}-${packet_hash.slice(0, 16)}`;
  return {
    write,
    connector: target.connector,
    operation: { id, packet, pages, restores, grant: { id: write.id, packet_hash } },
  };
}

async function permissionToRun(change: Change, write: WriteRow, packet: WritePacket): Promise<Permission> {
  const { source, used_at, ...grant } = await grantOf(change, write.id);
  const { state } = await findCase(change.db, write.case_id);
  return permissionFor(change, {
    facts: await factsOfWrite(change.db, write),
    needs: packet.effect && needsOf(packet),
    caseId: write.case_id,
    packetHash: hashPacket(packet),
    grant: source === 'policy' ? undefined : { ...grant, source, used: used_at !== null },
    outOfScope: hasEnded(state) ? `${write.case_id} is ${state}.` : undefined,
  });
}

async function objectionTo(
  change: Change,
  { write, operation: { packet } }: Run,
): Promise<Refusal | undefined> {
  const permission = await permissionToRun(change, write, packet);
  if (permission.effect === 'gate' || permission.effect === 'hold') {
    return {
      code: 'approval_needed',
      reason: `It now needs an approval, so propose it again. ${permission.reason}`,
    };
  }
  return refusalByPipeline(permission) ?? refusalByAuditor(await auditNow(change, packet, write.shape_id));
}

/** Checks everything again and uses up the grant, in the transaction that records the start. Only one server can. */
export async function startWrite(change: Change, id: string): Promise<Run | undefined> {
  const write = await findWrite(change.db, id);
  if (write.state !== 'approved' || (await holdUpOf(change, write))) return undefined;

  const run = await runOf(change, write);
  const moved = { code: 'target_changed', reason: `${write.connector_id} now points at another system.` };
  const refusal = run ? await objectionTo(change, run) : moved;
  if (!run || refusal) return void (await settleWrite(change, write, { state: 'refused', ...refusal }));

  await change.db
    .updateTable('write_grants')
    .set({ used_at: change.now })
    .where('write_id', '=', id)
    .execute();
  const attempts = write.attempts + 1;
  const { gate_id, batch_id } = write;
  await recordWrite(change, write, {
    kind: 'write.started',
    action: 'start',
    lineage: { ...(gate_id && { gate_id }), ...(batch_id && { batch_id }) },
    counts: { attempt: attempts },
    event: { kind: 'case.updated', write_id: id },
  });
  const running = {
    state: 'running',
    attempts,
    started_at: change.now,
    alive_until: aliveUntil(change.services),
  } as const;
  return { ...run, write: await updateWrite(change, write, running) };
}
