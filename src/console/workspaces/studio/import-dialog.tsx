import { useState, type ReactNode } from 'react';
import { isObject } from '#core/json/json.ts';
import { readEvalFile } from '#core/studio/eval-files.ts';
import { countOf } from '#core/text/words.ts';
import { textOf } from '#console/domain/studio/content-diff.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, Field } from '#console/ui/fields.tsx';
import type { WorkingCopy } from './use-working-copy.ts';

interface ImportDialogProps {
  copy: WorkingCopy;
  onImported: () => void;
  onClose: () => void;
}

export function ImportDialog({ copy, onImported, onClose }: ImportDialogProps): ReactNode {
  const [read, setRead] = useState<ReturnType<typeof readEvalFile>>();
  const [error, setError] = useState<Error | null>(null);
  const [keepsOthers, setKeepsOthers] = useState(true);

  async function choose(file: File | undefined): Promise<void> {
    setRead(undefined);
    setError(null);
    try {
      if (file) setRead(readEvalFile(new Uint8Array(await file.arrayBuffer())));
    } catch (cause) {
      setError(cause as Error);
    }
  }

  function take(): void {
    if (!read) return;
    const { cases, grader } = read;
    const ids = new Set(cases.map(({ id }) => id));
    const present: unknown[] = keepsOthers && Array.isArray(copy.content?.cases) ? copy.content.cases : [];
    const kept = present.filter((each) => !(isObject(each) && ids.has(each.id)));
    copy.edit(
      textOf({ ...copy.content, grader: grader ?? copy.content?.grader, cases: [...kept, ...cases] }),
    );
    onClose();
    onImported();
  }

  return (
    <FormDialog
      title="Import cases"
      description="They go into the editor, where you can check them before you save."
      command={{ isPending: false, error }}
      submitLabel={read ? `Import ${countOf(read.cases.length, 'case')}` : 'Import'}
      disabledReason={read ? undefined : 'Choose a file first.'}
      onSubmit={take}
      onClose={onClose}
    >
      <Field
        label="File"
        hint="JSON with an eval set or a list of cases, or JSON Lines with one case a line."
      >
        {(wiring) => (
          <input
            type="file"
            accept=".json,.jsonl,.ndjson"
            className="input py-1.5 file:mr-3 file:font-medium file:text-accent"
            onChange={({ target }) => void choose(target.files?.[0])}
            {...wiring}
          />
        )}
      </Field>
      <Checkbox
        label="Keep the cases that are already here"
        hint="One with the id of an imported case is replaced."
        value={keepsOthers}
        onChange={setKeepsOthers}
      />
    </FormDialog>
  );
}
