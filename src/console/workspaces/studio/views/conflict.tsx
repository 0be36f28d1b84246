import type { ReactNode } from 'react';
import type { Artefact } from '#generated/api.ts';
import { textOf } from '#console/domain/studio/content-diff.tsx';
import { EventLine } from '#console/domain/studio/version-event.tsx';
import { TextDiff } from '#console/ui/diff.tsx';
import { MergeButton } from '#console/ui/merge-button.tsx';
import { mergeTexts } from '#console/ui/merge.ts';
import { Notice } from '#console/ui/notice.tsx';
import type { WorkingCopy } from '../use-working-copy.ts';

export function Conflict({ artefact, copy }: { artefact: Artefact; copy: WorkingCopy }): ReactNode {
  const cause = (artefact.draft ?? artefact.published)?.history.findLast(({ by }) => by.kind === 'person');
  const { baseText: base, savedText: theirs } = copy;
  // Laid out as the other two are, so that spacing alone never clashes.
  const mine = copy.content ? textOf(copy.content) : copy.text;
  return (
    <div className="space-y-2 border-b p-3">
      <Notice tone="warn" title="This changed while you were editing. Your edit is kept.">
        {cause && <EventLine event={cause} />}
        <div className="mt-1.5">
          <MergeButton
            key={theirs}
            merge={() => ({ Draft: mergeTexts({ base, mine, theirs }) })}
            onMerged={({ Draft }) => copy.rebase(Draft)}
          />
        </div>
      </Notice>
      <details>
        <summary className="more">What changed</summary>
        <div tabIndex={0} className="mt-1 max-h-52 overflow-y-auto">
          <TextDiff before={base} after={theirs} />
        </div>
      </details>
    </div>
  );
}
