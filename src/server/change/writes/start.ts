import type { Connector, ConnectorOperation } from '#connectors/index.ts';
import { effectOf, resultOf } from '#core/writes/effect.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { findConnector } from '../connectors/registry.ts';
import { recordWrite, settleWrite, updateWrite } from './advance.ts';
import { objectionTo } from './clearance.ts';
import { withPages } from './effects.ts';
import { aliveUntil } from './heartbeat.ts';
import { contentsOf, findWrite, grantOf, reasonToWait } from './queries.ts';
import type { WriteRow } from './tables.ts';

export interface Run {
  write: WriteRow;
  connector: Connector;
  operation: ConnectorOperation;
}

/** Undefined when the connector no longer points where the dry run looked. It reads every row, so not in a transaction. */
export async function runOf(reader: Reader, write: WriteRow): Promise<Run | undefined> {
  const target = await findConnector(reader, write.connector_id);
  if (target?.targetHash !== write.target_hash) return undefined;
  const { packet } = await contentsOf(reader.db, write.id);
  const { packet_hash, transaction_id } = await grantOf(reader.db, write.id);
  const { pages } = await withPages(reader.db, effectOf(packet));
  const restores = write.reverts
    ? await withPages(reader.db, resultOf(await contentsOf(reader.db, write.reverts)))
    : undefined;
  // Another installation may use the same target, and has a WR-1 of its own.
  const id = `${write.id}-${packet_hash.slice(0, 16)}`;
  const grant = { id: write.id, packet_hash };
  return {
    write,
    connector: target.connector,
    operation: { id, packet, pages, restores, grant, transactionId: transaction_id ?? undefined },
  };
}

export async function recordStart(change: Change, write: WriteRow): Promise<WriteRow> {
  const { id, gate_id, batch_id, attempts } = write;
  await recordWrite(change, write, {
    kind: 'write.started',
    action: 'start',
    lineage: { ...(gate_id && { gate_id }), ...(batch_id && { batch_id }) },
    counts: { attempt: attempts },
    event: { kind: 'case.updated', write_id: id },
  });
  return updateWrite(change, write, {
    state: 'running',
    started_at: change.now,
    waits_for: null,
    retry_at: null,
  });
}

/**
 * Checks everything again and gives the write its next attempt number, which only one server can get. A write that
 * waits for its target stays waiting, and out of the ledger, until an attempt gets through.
 */
export async function startAttempt(change: Change, due: WriteRow): Promise<WriteRow | undefined> {
  const write = await findWrite(change.db, due.id);
  if (write.row_version !== due.row_version || (await reasonToWait(change, write))) return undefined;
  const objection = await objectionTo(change, write, (await contentsOf(change.db, write.id)).packet);
  if (objection) return void (await settleWrite(change, write, objection));

  const attempt = await updateWrite(change, write, {
    attempts: write.attempts + 1,
    alive_until: aliveUntil(change.services),
  });
  return attempt.waits_for === null ? recordStart(change, attempt) : attempt;
}
