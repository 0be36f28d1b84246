// A gate as the store holds it, for those who compare it with the ledger.
import type { Packet } from '#generated/api.ts';
import { recordAt } from '#server/platform/ledger.ts';
import { wholeJson } from '#server/platform/store/contents.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';

export async function storedPacket(db: Database, gateId: string): Promise<Packet | undefined> {
  const row = await db
    .selectFrom('gate_packets')
    .select('packet')
    .where('gate_id', '=', gateId)
    .executeTakeFirst();
  const json = row && (await wholeJson(db, row.packet));
  return json === undefined ? undefined : (JSON.parse(json) as Packet);
}

export function decisionsOf(db: Database, gateId: string): Promise<Tables['gate_decisions'][]> {
  return db.selectFrom('gate_decisions').selectAll().where('gate_id', '=', gateId).execute();
}

/** The decisions of a gate that point at no record of their person deciding it. */
export async function unrecordedDecisions(db: Database, gateId: string): Promise<Tables['gate_decisions'][]> {
  const unrecorded = [];
  for (const decision of await decisionsOf(db, gateId)) {
    const record = await recordAt(db, decision.seq_no);
    const isRecorded =
      record?.kind === 'gate.decided' &&
      record.target.id === gateId &&
      record.actor.id === decision.principal_id;
    if (!isRecorded) unrecorded.push(decision);
  }
  return unrecorded;
}
