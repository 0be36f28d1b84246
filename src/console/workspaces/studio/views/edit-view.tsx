import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Status } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import type { EditorHandle } from '#console/ui/editor/json-editor.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { lazyPanel } from '#console/ui/lazy-component.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { KINDS } from '#core/studio/kinds.ts';
import type { Artefact } from '#generated/api.ts';
import { useFindings } from '../use-findings.ts';
import type { WorkingCopy } from '../use-working-copy.ts';
import { Conflict } from './conflict.tsx';

const JsonEditor = lazyPanel(() => import('#console/ui/editor/json-editor.tsx'), 'JsonEditor');

export function SaveButtons({ copy }: { copy: WorkingCopy }): ReactNode {
  const disabledReason = copy.obstacle ?? (copy.isUnsaved ? undefined : 'Nothing has changed.');
  useHotkey('mod+s', () => void (disabledReason ?? (copy.command.isPending || copy.save())));
  return (
    <div className="ml-auto flex items-center gap-2">
      {copy.isUnsaved && (
        <Button variant="quiet" onClick={copy.drop}>
          Drop my edit
        </Button>
      )}
      <Button
        variant={copy.isUnsaved ? 'primary' : 'secondary'}
        isPending={copy.command.isPending}
        disabledReason={disabledReason}
        onClick={() => void copy.save()}
      >
        {copy.isUnsaved ? 'Save draft' : 'Saved'}
      </Button>
    </div>
  );
}

export function EditView({ artefact, copy }: { artefact: Artefact; copy: WorkingCopy }): ReactNode {
  const setup = api.useQuery('get', '/studio/setup', {}, { staleTime: Infinity });
  const editor = useRef<EditorHandle>(null);
  const { marks, fault, isClean } = useFindings(artefact, copy.text);
  const willVoid = copy.isUnsaved && artefact.draft?.evaluation_id && artefact.draft.stage !== 'failed';
  return (
    <>
      {copy.isInConflict && <Conflict artefact={artefact} copy={copy} />}
      <div className="relative min-h-32 flex-1">
        <Loaded query={setup}>
          {({ schemas }) => (
            <JsonEditor
              ref={editor}
              label="Draft"
              value={copy.text}
              onChange={copy.edit}
              schemas={schemas}
              schema={`${KINDS[artefact.kind].contract}.schema.json`}
              marks={marks}
            />
          )}
        </Loaded>
      </div>
      <div
        role="group"
        aria-label="Problems"
        className="max-h-40 min-h-9 shrink-0 space-y-1 overflow-y-auto border-t bg-sunken px-4 py-2 sm:px-5"
      >
        {!copy.isInConflict && <ErrorNotice error={copy.command.error} />}
        {fault && (
          <p className="text-bad">
            <Text>{fault}</Text>
          </p>
        )}
        {marks.map(({ pointer, message, isWarning }) => (
          <button
            key={message}
            type="button"
            className="flex min-h-6 gap-1.5 rounded-xs text-left wrap-anywhere hover:underline"
            onClick={() => editor.current?.goTo(pointer)}
          >
            {isWarning ? (
              <TriangleAlert aria-label="Blocks publishing" className="mt-0.75 size-3.5 shrink-0 text-warn" />
            ) : (
              <CircleAlert aria-label="Error" className="mt-0.75 size-3.5 shrink-0 text-bad" />
            )}
            <span>
              <Text>{message}</Text>
            </span>
          </button>
        ))}
        {isClean && (
          <p className="flex flex-wrap justify-between gap-x-3 text-muted">
            <Status tone="ok" icon={CircleCheck} label="No problems" />
            <span>
              {willVoid
                ? 'Saving voids the evaluation and any approval.'
                : 'Ctrl+Space completes, Ctrl+S saves.'}
            </span>
          </p>
        )}
      </div>
    </>
  );
}
