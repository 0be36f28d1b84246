import { isStaff } from '#core/access/roles.ts';
import { canBeRevised, kindOfChange } from '#core/studio/knowledge-rules.ts';
import type { Actor, KnowledgePacket, KnowledgeProposal, KnowledgeProposalSummary } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findAuthors } from './authors.ts';
import { entryInPlaceOf, findEntry, presentEntry } from './entries.ts';
import type { EntryRow, ProposalRow } from './tables.ts';

export const packetOf = (row: ProposalRow): KnowledgePacket => JSON.parse(row.packet) as KnowledgePacket;

export async function findProposal(db: Database, id: string): Promise<ProposalRow> {
  const row = await db.selectFrom('knowledge_proposals').selectAll().where('id', '=', id).executeTakeFirst();
  return row ?? notFound('proposal', id);
}

/** The entry that stands in a packet's way: its own, if that has moved on, or another that holds its title. */
export async function conflictOf(
  db: Database,
  { entry_id, base_version, after }: KnowledgePacket,
): Promise<EntryRow | undefined> {
  const own = entry_id === null ? undefined : await findEntry(db, entry_id);
  if (own && own.row_version !== base_version) return own;
  const holder = after ? await entryInPlaceOf(db, after) : undefined;
  return holder?.id === entry_id ? undefined : holder;
}

function summarise(row: ProposalRow, actor: (id: string) => Actor): KnowledgeProposalSummary {
  const {
    id,
    row_version,
    state,
    entry_id,
    domain,
    title,
    proposed_at,
    settled_by,
    settled_at,
    superseded_by,
  } = row;
  const packet = packetOf(row);
  return {
    id,
    row_version,
    state,
    entry_id,
    domain,
    title,
    proposed_at,
    kind: kindOfChange(packet),
    base_version: packet.base_version,
    reason: packet.reason,
    proposed_by: actor(row.proposed_by),
    settled:
      settled_by && settled_at
        ? { by: actor(settled_by), at: settled_at, reason: row.settled_reason, superseded_by }
        : null,
  };
}

const peopleIn = (rows: ProposalRow[]): (string | null)[] =>
  rows.flatMap((row) => [row.proposed_by, row.settled_by]);

export async function readProposal(db: Database, id: string): Promise<KnowledgeProposal> {
  const row = await findProposal(db, id);
  const packet = packetOf(row);
  const conflict = canBeRevised({ ...row, settled: row }) ? await conflictOf(db, packet) : undefined;
  return {
    ...summarise(row, await actorsOf(db, peopleIn([row]))),
    packet,
    authors: await findAuthors(db, row),
    artefact_hash: row.artefact_hash,
    conflict: conflict ? await presentEntry(db, conflict) : null,
  };
}

export const getProposal = query('getKnowledgeProposal', async ({ db, actor }, { params: { id } }) => {
  const proposal = await readProposal(db, id);
  return isStaff(actor) || proposal.proposed_by.id === actor.id ? proposal : notFound('proposal', id);
});

export const listProposals = query('listKnowledgeProposals', async ({ db }, { query: filter }) => {
  let select = db.selectFrom('knowledge_proposals').selectAll();
  if (filter.state) select = select.where('state', '=', filter.state);
  if (filter.entry_id) select = select.where('entry_id', '=', filter.entry_id);
  const { items, next } = await newestFirst(select, 'seq_no', filter);
  const actor = await actorsOf(db, peopleIn(items));
  return { items: items.map((row) => summarise(row, actor)), next };
});
