import { applyPatch, structuredPatch } from 'diff';
import type { KnowledgeContent } from '../../../generated/api.ts';

export interface Merge {
  content: KnowledgeContent;
  /** If not, `content` holds my side of whatever both changed. */
  isClean: boolean;
}

function mergeText(base: string, mine: string, theirs: string): string | false {
  if (mine === theirs || mine === base) return theirs;
  if (theirs === base) return mine;
  // One line of context anchors each edit, and still lets two edits in one paragraph merge.
  const patch = structuredPatch('', '', base, mine, '', '', { context: 1, maxEditLength: 2000 });
  return patch !== undefined && base !== '' && applyPatch(theirs, patch);
}

/** Carries my change from `base` over to `theirs`. With no base, the two were written apart. */
export function mergeContent(
  base: KnowledgeContent | null,
  mine: KnowledgeContent,
  theirs: KnowledgeContent,
): Merge {
  const merged = (['domain', 'title', 'body'] as const).map((name) =>
    mergeText(base?.[name] ?? '', mine[name], theirs[name]),
  );
  const [domain, title, body] = merged;
  const [was = [], my = [], their = []] = [base?.source_cases, mine.source_cases, theirs.source_cases];
  const source_cases = [...new Set([...their, ...my])].filter(
    (id) => !was.includes(id) || (my.includes(id) && their.includes(id)),
  );
  return {
    content: {
      domain: domain || mine.domain,
      title: title || mine.title,
      body: body || mine.body,
      source_cases,
    },
    isClean: !merged.includes(false),
  };
}
