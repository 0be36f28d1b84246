import { tidyContent } from '#core/studio/knowledge-rules.ts';
import type { KnowledgeContent, KnowledgeEntry, KnowledgeProposal } from '#generated/api.ts';
import { hasClash, mergeTexts, textsOf, type Merge } from '#console/ui/merge.ts';

export interface Draft {
  fields: Record<'domain' | 'title' | 'body' | 'sources' | 'reason', string>;
  /** The version that was being edited, kept so that a change under the draft can be merged. */
  base: { version: number; content: KnowledgeContent | null };
  /** Someone else's change has been taken in. */
  isMerged?: boolean;
}

function fieldsOf({ source_cases = [], ...text }: KnowledgeContent, reason: string): Draft['fields'] {
  return { ...text, reason, sources: source_cases.join(', ') };
}

export function contentOf({ fields: { domain, title, body, sources } }: Draft): KnowledgeContent {
  return tidyContent({ domain, title, body, source_cases: sources.split(/[\s,;]+/) });
}

type Label = 'Title' | 'Domain' | 'Text';

/** With no base, the two were written apart. */
export function mergesWith(draft: Draft, { content: theirs }: KnowledgeEntry): Record<Label, Merge> {
  const mine = contentOf(draft);
  const merge = (name: 'title' | 'domain' | 'body'): Merge =>
    mergeTexts({ base: draft.base.content?.[name] ?? '', mine: mine[name], theirs: theirs[name] });
  return { Title: merge('title'), Domain: merge('domain'), Text: merge('body') };
}

/** The draft with these merged texts, as an edit of the entry as it now is. */
export function rebased(
  draft: Draft,
  { content: theirs, row_version }: KnowledgeEntry,
  merged: Record<Label, string>,
): Draft {
  const [was = [], my = [], their = []] = [draft.base.content, contentOf(draft), theirs].map(
    (side) => side?.source_cases,
  );
  const source_cases = [...new Set([...their, ...my])].filter(
    (id) => !was.includes(id) || (my.includes(id) && their.includes(id)),
  );
  const content = tidyContent({
    title: merged.Title,
    domain: merged.Domain,
    body: merged.Text,
    source_cases,
  });
  return {
    fields: fieldsOf(content, draft.fields.reason),
    base: { version: row_version, content: theirs },
    isMerged: true,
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
  if (!entry || entry.row_version === base_version) return draft;
  const merges = mergesWith(draft, entry);
  return hasClash(merges) ? draft : rebased(draft, entry, textsOf(merges));
}
