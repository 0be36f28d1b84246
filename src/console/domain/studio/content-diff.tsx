import type { ReactNode } from 'react';
import type { ArtefactContent } from '#generated/api.ts';
import { TextDiff } from '#console/ui/diff.tsx';

export function textOf(content: ArtefactContent | undefined): string {
  return content ? `${JSON.stringify(content, null, 2)}\n` : '';
}

/** By line, so that a rule put in the middle of a list reads as one addition. */
export function ContentDiff({
  before,
  after,
}: Record<'before' | 'after', ArtefactContent | undefined>): ReactNode {
  return <TextDiff before={textOf(before)} after={textOf(after)} />;
}
