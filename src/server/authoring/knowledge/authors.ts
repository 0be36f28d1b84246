import { authorsOf, type Edit } from '#core/access/authors.ts';
import type { KnowledgeContent, KnowledgePacket } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { ProposalRow } from './tables.ts';

const textOf = (content: KnowledgeContent | null): object | null =>
  content && { title: content.title, body: content.body };

function editOf({ proposed_by, packet }: ProposalRow): Edit {
  const { before, after } = JSON.parse(packet) as KnowledgePacket;
  return { by: [proposed_by], before: textOf(before), after: textOf(after) };
}

/** The author of a proposal, and those of the proposals that it grew out of. */
async function lineOfAuthors(db: Database, last: Pick<ProposalRow, 'id' | 'proposed_by'>): Promise<string[]> {
  const replaced = await db
    .selectFrom('knowledge_proposals')
    .select(['id', 'proposed_by'])
    .where('superseded_by', '=', last.id)
    .executeTakeFirst();
  return [last.proposed_by, ...(replaced ? await lineOfAuthors(db, replaced) : [])];
}

/** Who has had a hand in a proposal. A new entry has no past but earlier proposals of its title. */
export async function findAuthors(db: Database, proposal: ProposalRow): Promise<string[]> {
  const { seq_no, entry_id, title } = proposal;
  const earlier = await db
    .selectFrom('knowledge_proposals')
    .selectAll()
    .where('seq_no', '<', seq_no)
    .where((each) =>
      entry_id ? each('entry_id', '=', entry_id) : each('entry_id', 'is', null).and('title', '=', title),
    )
    .execute();
  return authorsOf({ ...editOf(proposal), by: await lineOfAuthors(db, proposal) }, earlier.map(editOf));
}
