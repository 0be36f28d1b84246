import { useState, type ReactNode } from 'react';
import type { Artefact } from '../../../../generated/api.ts';
import { textOf } from '../../../domain/studio/content-diff.tsx';
import { EventLine } from '../../../domain/studio/version-event.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { TextDiff } from '../../../ui/diff.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Section } from '../../../ui/page.tsx';
import { CodeBlock } from '../../../ui/value.tsx';
import type { WorkingCopy } from '../use-working-copy.ts';

export function Conflict({ artefact, copy }: { artefact: Artefact; copy: WorkingCopy }): ReactNode {
  const [isComparing, setComparing] = useState(false);
  const cause = (artefact.draft ?? artefact.published)?.history.findLast(({ by }) => by.kind === 'person');
  const mine = copy.content ? textOf(copy.content) : copy.text;
  return (
    <div className="border-b p-3">
      <Notice
        tone="warn"
        title="This changed while you were editing. Your edit is kept."
        action={
          <Button size="sm" onClick={() => setComparing(true)}>
            Compare the two
          </Button>
        }
      >
        {cause && <EventLine event={cause} />}
      </Notice>
      {isComparing && (
        <Dialog wide title="Two versions of the draft" onClose={() => setComparing(false)}>
          <div className="grid grid-cols-2 gap-4 [&_pre]:max-h-52">
            <Section minor level={3} title="The saved one">
              <CodeBlock>{copy.savedText}</CodeBlock>
            </Section>
            <Section minor level={3} title="Yours">
              <CodeBlock>{mine}</CodeBlock>
            </Section>
            <div className="col-span-2">
              <Section minor level={3} title="What saving yours would change">
                <TextDiff before={copy.savedText} after={mine} />
              </Section>
            </div>
            <div className="col-span-2 flex flex-wrap justify-end gap-2">
              <Button onClick={copy.drop}>Drop mine and use the saved one</Button>
              <Button variant="primary" onClick={copy.keepMine}>
                Go on with mine
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </div>
  );
}
