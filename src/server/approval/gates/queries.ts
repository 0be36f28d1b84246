import type { SelectQueryBuilder } from 'kysely';
import { WITHHELD } from '#core/access/withheld.ts';
import type { JourneyFacts } from '#core/cases/journey-rules.ts';
import type { Gate, GateSummary, ShapeGatePacket, WriteSummary } from '#generated/api.ts';
import { teamLinksOf } from '#server/people/index.ts';
import { requireReach } from '#server/platform/auth/access.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { AgentAccess, Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import { searchPage } from '#server/platform/search.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { caseLinksOf, ownCases, refuseMissingContents, requireOnCase, turnsOf } from '#server/work/index.ts';
import { hasNewQuestion, openQuestionsAt } from './read-comments.ts';
import { storedPacket } from './stored.ts';
import type { GateRow } from './tables.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** What has become of the writes that these gates approved. */
    writesAtGates: (db: Database, gateIds: string[]) => Promise<Pick<WriteSummary, 'gate_id' | 'state'>[]>;
  }
}

export async function presentGates({ db, now, services }: Reader, rows: GateRow[]): Promise<GateSummary[]> {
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
    ...decisions.flatMap((row) => [row.principal_id, row.stands_in_for]),
  ]);
  const caseLink = await caseLinksOf(
    db,
    rows.map((row) => row.case_id),
  );

  const ran = rows.filter(({ kind, state }) => kind === 'write' && state === 'approved').map(({ id }) => id);
  const writes = ran.length > 0 ? await services.lookups.writesAtGates(db, ran) : [];

  const team = await teamLinksOf(
    db,
    rows.map((row) => row.teams),
  );
  const turnOf = await turnsOf(
    db,
    rows.flatMap(({ id, teams, state }) => (teams && state === 'open' ? id : [])),
  );
  const questions = await Promise.all(rows.map((row) => openQuestionsAt(db, row)));
  return rows.map(({ opened_seq, needs_passkey, teams, asked_seq, ...row }, index) => ({
    ...row,
    teams: teams?.split(',').map(team),
    turn: turnOf(row.id),
    questions: questions[index],
    ...(needs_passkey > 0 && { needs_passkey: true as const }),
    // A gate is expired from its deadline on, even before the job has recorded that.
    ...(row.state === 'open' && row.expires_at <= now && { state: 'expired', settled_at: row.expires_at }),
    write_state: writes.find(({ gate_id }) => gate_id === row.id)?.state,
    case: caseLink(row.case_id),
    requested_by: actor(row.requested_by),
    decisions: decisions
      .filter(({ gate_id }) => gate_id === row.id)
      .map(({ decision, principal_id, at, reason, assertion, team_id, stands_in_for }) => ({
        decision,
        by: actor(principal_id),
        at,
        reason,
        ...(assertion !== null && { signed: true as const }),
        ...(team_id && { team: team(team_id) }),
        ...(stands_in_for && { stands_in_for: actor(stands_in_for) }),
      })),
  }));
}

export async function readGateSummary(reader: Reader, id: string): Promise<GateSummary> {
  const rows = await reader.db.selectFrom('gates').selectAll().where('id', '=', id).execute();
  return (await presentGates(reader, rows))[0] ?? notFound('gate', id);
}

export async function readGate(reader: Reader, id: string): Promise<Gate> {
  const summary = await readGateSummary(reader, id);
  return {
    ...summary,
    packet:
      (await storedPacket(reader.db, id)) ?? (await refuseMissingContents(reader.db, id, summary.case_id)),
  };
}

async function withheldAmong(reader: Reader, gates: readonly GateSummary[]): Promise<Set<string>> {
  return reader.services.lookups.withheldOnCases(
    reader,
    gates.flatMap(({ kind, case_id }) => (kind === 'write' ? case_id : [])),
  );
}

const withoutHash = (gate: GateSummary): GateSummary => ({
  ...gate,
  artefact_hash: WITHHELD.hash,
  withheld: true,
});

/** A write's gate holds its rows, which not every agent on the case may see. */
async function readGateAsSeen(reader: Reader, id: string): Promise<Gate> {
  const gate = await readGate(reader, id);
  return (await withheldAmong(reader, [gate])).has(id)
    ? { ...withoutHash(gate), packet: { title: gate.title } }
    : gate;
}

/** A shape outlives its case, so an agent also follows the gate at which it asked to extend one. */
export const gateAccess: AgentAccess = async (reader, id) => {
  const { kind, case_id, requested_by } = await readGateSummary(reader, id);
  const asked = kind === 'shape' ? ((await readGate(reader, id)).packet as ShapeGatePacket) : undefined;
  const isOwn = requested_by.id === reader.actor.id;
  if (!(isOwn && asked?.extends)) await requireOnCase(reader, case_id);
  if (asked && (asked.extends || !isOwn)) requireReach(reader, asked.shape.connector);
};

export async function keyedGates({ db, now }: Reader, caseId: string): Promise<JourneyFacts['gates']> {
  const gates = await db
    .selectFrom('gates')
    .select(['id', 'key', 'state', 'expires_at', 'opened_seq as seq_no'])
    .where('case_id', '=', caseId)
    .where('key', 'is not', null)
    .orderBy('opened_seq')
    .execute();
  return gates.map((gate) =>
    gate.state === 'open' && gate.expires_at <= now ? { ...gate, state: 'expired' } : gate,
  );
}

/** For another feature's query to join or to count. */
export function everyGate(db: Database): SelectQueryBuilder<Tables, 'gates', GateRow> {
  return db.selectFrom('gates').selectAll();
}

export const getGate = query('getGate', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readGateAsSeen(reader, id),
    isPending: (gate, first) => gate.state === 'open' && !hasNewQuestion(gate, first),
    wakeOn: (event) => event.gate_id === id,
  }),
);

export const listGates = query('listGates', async (reader, { query: filter }) => {
  const newest = reader.db
    .selectFrom('gates')
    .select('opened_seq as position')
    .where('opened_seq', '<', descendingFrom(filter))
    .orderBy('opened_seq', 'desc')
    .limit(pageSize(filter) + 1);
  const text = filter.q?.trim();
  const matches = text && searchPage(reader, text, filter).innerJoin('gates', 'gates.id', 'subject_id');

  let select = ((matches || newest) as typeof newest).selectAll('gates');
  if (filter.state) select = select.where('state', 'in', filter.state);
  if (filter.case_id) select = select.where('case_id', '=', filter.case_id);
  const isOwn = await ownCases(reader);
  if (isOwn) select = select.where(isOwn('gates.case_id'));
  const { items, next } = toPage(await select.execute(), filter, (row) => row.position);
  const gates = await presentGates(
    reader,
    items.map(({ position, ...row }) => row),
  );
  const withheld = await withheldAmong(reader, gates);
  return { items: gates.map((gate) => (withheld.has(gate.id) ? withoutHash(gate) : gate)), next };
});
