import { tidyContent } from '../../../core/knowledge-rules.ts';
import type { KnowledgeContent, KnowledgeEntry, KnowledgeProposal } from '../../../generated/api.ts';
import { mergeContent } from './merge.ts';

export interface Draft {
  fields: Record<'domain' | 'title' | 'body' | 'sources' | 'reason', string>;
  /** The version that was being edited, kept so that a change under the draft can be merged. */
  base: { version: number; content: KnowledgeContent | null };
  /** Set when the last merge could not take in all of the other change. */
  hasOverlap?: boolean;
}

function fieldsOf({ source_cases = [], ...text }: KnowledgeContent, reason: string): Draft['fields'] {
  return { ...text, reason, sources: source_cases.join(', ') };
}

export function contentOf({ fields: { domain, title, body, sources } }: Draft): KnowledgeContent {
  return tidyContent({ domain, title, body, source_cases: sources.split(/[\s,;]+/) });
}

export function rebased(draft: Draft, { content: theirs, row_version }: KnowledgeEntry): Draft {
  const { content, isClean } = mergeContent(draft.base.content, contentOf(draft), theirs);
  return {
    fields: fieldsOf(content, draft.fields.reason),
    base: { version: row_version, content: theirs },
    hasOverlap: !isClean,
  };
}

export function firstDraft(
  entry: KnowledgeEntry | undefined,
  replaced: KnowledgeProposal | undefined,
  domain = '',
): Draft {
  if (!replaced?.packet.after) {
    const base = { version: entry?.row_version ?? 0, content: entry?.content ?? null };
    return { base, fields: fieldsOf(base.content ?? { domain, title: '', body: '' }, '') };
  }
  const { before, after, base_version, reason } = replaced.packet;
  const draft = { fields: fieldsOf(after, reason), base: { version: base_version, content: before } };
  return entry && entry.row_version !== base_version ? rebased(draft, entry) : draft;
}
