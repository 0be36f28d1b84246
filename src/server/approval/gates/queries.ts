import type { Gate, GateSummary, Packet } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import { searchPage } from '#server/platform/search.ts';
import { caseLinksOf } from '#server/work/cases/queries.ts';
import type { GateRow } from './tables.ts';

export async function presentGates({ db, now }: Reader, rows: GateRow[]): Promise<GateSummary[]> {
  if (rows.length === 0) return [];
  const decisions = await db
    .selectFrom('gate_decisions')
    .selectAll()
    .where(
      'gate_id',
      'in',
      rows.map(({ id }) => id),
    )
    .orderBy('seq_no')
    .execute();
  const actor = await actorsOf(db, [
    ...rows.map((row) => row.requested_by),
    ...decisions.map((row) => row.principal_id),
  ]);
  const caseLink = await caseLinksOf(
    db,
    rows.map((row) => row.case_id),
  );

  const ran = rows.filter(({ kind, state }) => kind === 'write' && state === 'approved').map(({ id }) => id);
  const writes =
    ran.length > 0
      ? await db.selectFrom('writes').select(['gate_id', 'state']).where('gate_id', 'in', ran).execute()
      : [];

  return rows.map(({ opened_seq, ...row }) => ({
    ...row,
    // A gate is expired from its deadline on, even before the job has recorded that.
    ...(row.state === 'open' && row.expires_at <= now && { state: 'expired', settled_at: row.expires_at }),
    write_state: writes.find(({ gate_id }) => gate_id === row.id)?.state,
    case: caseLink(row.case_id),
    requested_by: actor(row.requested_by),
    decisions: decisions
      .filter(({ gate_id }) => gate_id === row.id)
      .map(({ decision, principal_id, at, reason }) => ({ decision, by: actor(principal_id), at, reason })),
  }));
}

export async function readGateSummary(reader: Reader, id: string): Promise<GateSummary> {
  const rows = await reader.db.selectFrom('gates').selectAll().where('id', '=', id).execute();
  return (await presentGates(reader, rows))[0] ?? notFound('gate', id);
}

export async function readGate(reader: Reader, id: string): Promise<Gate> {
  const summary = await readGateSummary(reader, id);
  const select = reader.db.selectFrom('gate_packets').select('packet').where('gate_id', '=', id);
  return { ...summary, packet: JSON.parse((await select.executeTakeFirstOrThrow()).packet) as Packet };
}

export const getGate = query('getGate', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readGate(reader, id),
    isPending: ({ state }) => state === 'open',
    wakeOn: (event) => event.gate_id === id,
  }),
);

export const listGates = query('listGates', async (reader, { query: filter }) => {
  const everyGate = reader.db
    .selectFrom('gates')
    .select('opened_seq as position')
    .where('opened_seq', '<', descendingFrom(filter))
    .orderBy('opened_seq', 'desc')
    .limit(pageSize(filter) + 1);
  const text = filter.q?.trim();
  const matches = text && searchPage(reader, text, filter).innerJoin('gates', 'gates.id', 'subject_id');

  let select = ((matches || everyGate) as typeof everyGate).selectAll('gates');
  if (filter.state) select = select.where('state', 'in', filter.state);
  if (filter.case_id) select = select.where('case_id', '=', filter.case_id);
  const { items, next } = toPage(await select.execute(), filter, (row) => row.position);
  return {
    items: await presentGates(
      reader,
      items.map(({ position, ...row }) => row),
    ),
    next,
  };
});
