import { hashJson } from '#core/json/hash.ts';
import { placeOf } from '#core/studio/knowledge-rules.ts';
import { spaced } from '#core/text/words.ts';
import type { KnowledgeProposal } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import type { Change } from '#server/platform/context.ts';
import type { Input } from '#server/platform/handlers.ts';
import { badField, conflict, Problem, requireCurrent } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { notify, updateInboxItem } from '#server/work/index.ts';
import { findAuthors } from './authors.ts';
import { indexEntry } from './entries.ts';
import { conflictOf, findProposal, packetOf, readProposal } from './proposals.ts';
import type { ProposalRow } from './tables.ts';

type Ending = Pick<ProposalRow, 'state'> &
  Partial<Pick<ProposalRow, 'entry_id' | 'settled_reason' | 'superseded_by'>>;

/** An agent has no Inbox and may be long gone, so the changes asked of it go to the engineers. */
const OBJECTIONS = {
  reject: { state: 'rejected', verb: 'rejected', otherwise: undefined },
  request_changes: { state: 'changes_requested', verb: 'asked for changes to', otherwise: 'engineer' },
} as const;

export function requireOpen({ id, state }: ProposalRow): void {
  if (state !== 'open') conflict('proposal_not_open', `${id} has already ended: ${spaced(state)}.`);
}

export function requireAuthor({ actor }: Change, { id, proposed_by }: ProposalRow): void {
  if (proposed_by !== actor.id)
    throw new Problem(403, 'not_author', `Only the author of ${id} can take it back.`);
}

/** The one way in which a proposal ends: its row, its Inbox item, the record and the event. */
export async function settleProposal(
  change: Change,
  proposal: ProposalRow,
  requested: string,
  ending: Ending,
): Promise<void> {
  const { id } = proposal;
  const { after, base_version } = packetOf(proposal);
  const row_version = proposal.row_version + 1;
  const entry_id = ending.entry_id ?? proposal.entry_id ?? undefined;
  const isAccepted = ending.state === 'accepted';
  await updateRow(change.db, 'knowledge_proposals', id, {
    ...ending,
    row_version,
    settled_by: change.actor.id,
    settled_at: change.now,
  });
  await updateInboxItem(change, id, { state: 'settled', row_version });
  const record = await change.record({
    kind: 'knowledge.decided',
    target: { type: 'proposal', id },
    action: { requested, actual: ending.state },
    lineage: entry_id ? { entry_id } : {},
    versions: isAccepted ? { entry: base_version + 1 } : {},
    hashes: { artefact: proposal.artefact_hash, ...(isAccepted && after && { entry: hashJson(after) }) },
  });
  change.announce(record, { kind: 'knowledge.changed', proposal_id: id, entry_id }, [
    'control',
    'gates:approver',
  ]);
}

/** Makes the entry what the packet says, and gives its id. */
async function applyToEntry(change: Change, proposal: ProposalRow): Promise<string> {
  const { db, actor, now } = change;
  const { entry_id, base_version, after } = packetOf(proposal);
  const id = entry_id ?? (await change.nextId('KN'));
  const version = {
    row_version: base_version + 1,
    author_id: proposal.proposed_by,
    accepted_by: actor.id,
    updated_at: now,
  };
  if (after === null) {
    await updateRow(db, 'knowledge_entries', id, { ...version, place: null });
    return id;
  }
  const { domain } = after;
  const symptom_hash = proposal.symptom_hash ?? undefined;
  const row = { ...version, domain, symptom_hash, place: placeOf(after), content: JSON.stringify(after) };
  await db
    .insertInto('knowledge_entries')
    .values({ id, ...row })
    .onConflict((clash) => clash.column('id').doUpdateSet(row))
    .execute();
  await indexEntry(db, id, after);
  return id;
}

export async function decideProposal(
  change: Change,
  id: string,
  shown: Input<'decideKnowledgeProposal'>['body'],
): Promise<KnowledgeProposal> {
  const proposal = await findProposal(change.db, id);
  const settled_reason = shown.reason?.trim();
  await change.requireRole('approver');
  await requireSecondPerson(change, await findAuthors(change.db, proposal), 'approver');
  requireOpen(proposal);
  requireCurrent(proposal, shown);

  if (shown.decision !== 'approve') {
    const { state, verb, otherwise } = OBJECTIONS[shown.decision];
    if (!settled_reason) badField('/reason', 'reason_required', 'is required unless you approve');
    await settleProposal(change, proposal, shown.decision, { state, settled_reason });
    await notify(change, {
      to: [proposal.proposed_by],
      otherwise,
      about: id,
      tone: 'warn',
      title: `${change.actor.name} ${verb} “${proposal.title}”`,
      text: settled_reason,
      link: { path: `/knowledge/proposals/${id}`, label: 'Open the proposal' },
    });
  } else {
    const moved = await conflictOf(change.db, packetOf(proposal));
    if (moved)
      conflict(
        'base_moved',
        `${id} was written before version ${moved.row_version} of ${moved.id}, and has to be brought up to date.`,
      );
    const entry_id = await applyToEntry(change, proposal);
    await settleProposal(change, proposal, 'approve', { state: 'accepted', settled_reason, entry_id });
  }
  return readProposal(change.db, id);
}
