import { holdsAny } from '#core/access/roles.ts';
import { personalIdentifiers } from '#core/contract-rules/shared/identifier-rule.ts';
import { hashJson } from '#core/json/hash.ts';
import {
  canBeRevised,
  cleanDomain,
  DOMAIN_RULE,
  EXPERIENCE_DOMAIN,
  kindOfChange,
  tidyContent,
} from '#core/studio/knowledge-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type {
  KnowledgeContent,
  KnowledgePacket,
  KnowledgeProposal,
  NewKnowledgeProposal,
} from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { badField, conflict, refuseInvalid, requireCurrent } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { addToInbox, excuseFromItem, selectCase, settleNotices } from '#server/work/index.ts';
import { findAuthors } from './authors.ts';
import { contentOf, findEntry } from './entries.ts';
import { conflictOf, findProposal, packetOf, readProposal } from './proposals.ts';
import { requireAuthor, requireOpen, settleProposal } from './settle.ts';
import type { EntryRow, ProposalRow } from './tables.ts';

type Origin = Partial<Pick<ProposalRow, 'proposed_by' | 'case_id' | 'paper_hash' | 'symptom_hash'>>;

export function packetFor(
  base: EntryRow | undefined,
  after: KnowledgeContent | null,
  reason: string,
): KnowledgePacket {
  const before = base?.place ? contentOf(base) : null;
  return { entry_id: base?.id ?? null, base_version: base?.row_version ?? 0, before, after, reason };
}

/** A proposal that has already ended keeps its outcome, and only learns of its successor. */
async function replace(change: Change, old: ProposalRow, superseded_by: string): Promise<void> {
  if (old.state === 'open')
    return settleProposal(change, old, 'supersede', { state: 'superseded', superseded_by });
  await updateRow(change.db, 'knowledge_proposals', old.id, { superseded_by });
  await settleNotices(change, old.id);
}

/** Puts a packet before the approvers, in place of the proposal that it supersedes. */
export async function openProposal(
  change: Change,
  packet: KnowledgePacket,
  origin: Origin,
  supersedes?: ProposalRow,
): Promise<string> {
  const id = await change.nextId('KP');
  const { domain = '', title = '' } = packet.after ?? packet.before ?? {};
  const { proposed_by = change.actor.id, case_id } = origin;
  const { entry_id } = packet;
  const shared = { id, case_id, row_version: 1, artefact_hash: hashJson(packet) };
  const record = await change.record({
    kind: 'knowledge.proposed',
    target: { type: 'proposal', id },
    action: kindOfChange(packet),
    lineage: {
      author_id: proposed_by,
      ...(entry_id && { entry_id }),
      ...(case_id && { case_id }),
      ...(supersedes && { supersedes: supersedes.id }),
    },
    versions: { base: packet.base_version },
    hashes: { artefact: shared.artefact_hash },
  });
  change.announce(record, { kind: 'knowledge.changed', proposal_id: id }, ['control', 'gates:approver']);
  await insertRows(change.db, 'knowledge_proposals', {
    ...origin,
    ...shared,
    entry_id,
    domain,
    title,
    proposed_by,
    seq_no: record.seq_no,
    state: 'open',
    packet: JSON.stringify(packet),
    proposed_at: change.now,
  });
  await addToInbox(change, {
    ...shared,
    kind: 'knowledge',
    role: 'approver',
    risk: 'low',
    requested_by: proposed_by,
    title: `${labelOf(kindOfChange(packet))} “${title}”`,
  });
  if (supersedes) await replace(change, supersedes, id);
  for (const author of await findAuthors(change.db, await findProposal(change.db, id)))
    await excuseFromItem(change, id, author);
  return id;
}

async function checkedContent({ db }: Change, typed: KnowledgeContent): Promise<KnowledgeContent> {
  if (!cleanDomain(typed.domain)) badField('/content/domain', 'invalid_domain', DOMAIN_RULE);
  const content = tidyContent(typed);
  const { domain, title, body, source_cases } = content;
  if (`${domain}/`.startsWith(`${EXPERIENCE_DOMAIN}/`))
    refuseInvalid(personalIdentifiers({ content: { title, body } }), 422, 'personal_identifier');
  for (const id of source_cases) {
    const [found] = await selectCase(db, { id });
    if (!found) badField('/content/source_cases', 'unknown_case', `names ${id}, which is not a case`);
  }
  return content;
}

/** An agent may be long gone, so any engineer can take up a proposal that can no longer be accepted. */
async function findReplaceable(change: Change, id: string): Promise<ProposalRow> {
  const old = await findProposal(change.db, id);
  const isRescue =
    holdsAny(change.actor, ['engineer']) &&
    (old.state !== 'open' || (await conflictOf(change.db, packetOf(old))));
  if (!isRescue) requireAuthor(change, old);
  if (!canBeRevised({ ...old, settled: old })) requireOpen(old);
  return old;
}

export async function propose(
  change: Change,
  { entry, content, reason, supersedes }: NewKnowledgeProposal,
): Promise<KnowledgeProposal> {
  const { db } = change;
  const base = entry && (await findEntry(db, entry.id));
  if (entry && base) requireCurrent(base, entry);
  if (base?.place === null && !holdsAny(change.actor, ['engineer']))
    conflict('entry_retired', `${base.id} is retired. Only an engineer can propose it again.`);

  const packet = packetFor(base, content && (await checkedContent(change, content)), reason.trim());
  if (hashJson(packet.before) === hashJson(packet.after))
    badField('/content', 'nothing_changed', 'changes nothing');
  const holder = await conflictOf(db, packet);
  if (holder) badField('/content/title', 'title_taken', `is already that of ${holder.id} in this domain`);

  const old = supersedes === undefined ? undefined : await findReplaceable(change, supersedes);
  return readProposal(db, await openProposal(change, packet, { symptom_hash: old?.symptom_hash }, old));
}
