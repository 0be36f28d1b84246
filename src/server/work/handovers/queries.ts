import { isUnderWay } from '#core/cases/handover-rules.ts';
import { hashJson } from '#core/json/hash.ts';
import type { ClaimState, Handover, HandoverPacket } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { caseLinksOf } from '../cases/queries.ts';
import { documentOf } from '../papers/queries.ts';
import type { HandoverRow } from './tables.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** The claim that governs a case. */
    latestClaim: (db: Database, caseId: string) => Promise<{ state: ClaimState } | undefined>;
  }
}

export async function presentHandover({ db, now, services }: Reader, row: HandoverRow): Promise<Handover> {
  const packet = await documentOf<HandoverPacket>(db, { hash: row.paper_hash });
  const answeredBy = packet.response && packet.response.decision !== 'expired' ? packet.response.by : null;
  const actor = await actorsOf(db, [row.requested_by, answeredBy]);
  const caseLink = await caseLinksOf(db, [row.case_id, row.sub_case_id]);
  const claim =
    row.sub_case_id === null ? undefined : await services.lookups.latestClaim(db, row.sub_case_id);
  return {
    id: row.id,
    row_version: row.row_version,
    artefact_hash: hashJson(packet.request),
    // It is expired from its deadline on, even before the job has recorded that.
    state: row.state === 'requested' && row.expires_at <= now ? 'expired' : row.state,
    case: caseLink(row.case_id),
    sub_case: row.sub_case_id === null ? null : caseLink(row.sub_case_id),
    sub_case_claim: claim?.state ?? null,
    requested_by: actor(row.requested_by),
    requested_at: row.requested_at,
    answered_by: answeredBy === null ? null : actor(answeredBy),
    packet,
    paper: { paper_id: row.paper_id, hash: row.paper_hash },
  };
}

export async function readHandover(reader: Reader, id: string): Promise<Handover> {
  const row = await reader.db.selectFrom('handovers').selectAll().where('id', '=', id).executeTakeFirst();
  return presentHandover(reader, row ?? notFound('handover', id));
}

/** Those that the case asked for, and the one that opened it. */
export async function handoversOfCase(reader: Reader, caseId: string): Promise<Handover[]> {
  const rows = await reader.db
    .selectFrom('handovers')
    .selectAll()
    .where((row) => row('case_id', '=', caseId).or('sub_case_id', '=', caseId))
    .orderBy('opened_seq')
    .execute();
  return Promise.all(rows.map((row) => presentHandover(reader, row)));
}

export const getHandover = query('getHandover', (reader, { params: { id }, query: { wait, until } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readHandover(reader, id),
    isPending: ({ state }) => (until === 'answered' ? state === 'requested' : isUnderWay(state)),
    wakeOn: (event) => event.handover_id === id,
  }),
);
