import type {
  KnowledgeBranch,
  KnowledgeEntry,
  KnowledgeProposal,
  KnowledgeSummary,
  NewKnowledgeProposal,
} from '#generated/api.ts';
import { bodyOf, type Link } from './link.ts';

export interface KnowledgeCalls {
  knowledgeDomains(): Promise<KnowledgeBranch[]>;
  /** Accepted entries in which every word starts a word. With no words, all that are in the domain. */
  searchKnowledge(words: string, within?: { domain?: string; limit?: number }): Promise<KnowledgeSummary[]>;
  readKnowledge(entryId: string): Promise<KnowledgeEntry>;
  /** Nobody reads it as knowledge until an approver accepts it. */
  proposeKnowledge(proposal: NewKnowledgeProposal): Promise<KnowledgeProposal>;
  readKnowledgeProposal(proposalId: string): Promise<KnowledgeProposal>;
}

export function knowledgeCalls(link: Link): KnowledgeCalls {
  return {
    knowledgeDomains: async () => (await bodyOf(link.GET('/knowledge/tree'))).items,
    searchKnowledge: async (q, within) =>
      (await bodyOf(link.GET('/knowledge/entries', { params: { query: { q, ...within } } }))).items,
    readKnowledge: (id) => bodyOf(link.GET('/knowledge/entries/{id}', { params: { path: { id } } })),
    // An entry as it was read holds more than its id and version, which the server would refuse.
    proposeKnowledge: ({ entry, ...proposal }) =>
      bodyOf(
        link.POST('/knowledge/proposals', {
          body: { ...proposal, entry: entry && { id: entry.id, row_version: entry.row_version } },
        }),
      ),
    readKnowledgeProposal: (id) =>
      bodyOf(link.GET('/knowledge/proposals/{id}', { params: { path: { id } } })),
  };
}
