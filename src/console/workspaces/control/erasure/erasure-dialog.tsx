import { useState, type ReactNode } from 'react';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextArea, TextField } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { itemsOf, linesOf } from '#console/ui/typed-list.ts';

const KINDS = [
  { value: 'person', label: 'A person’s data' },
  { value: 'age', label: 'Cases by age' },
] as const;

export function ErasureDialog({ onClose }: { onClose: () => void }): ReactNode {
  // Not a draft, which the browser would keep a copy of.
  const [typed, setTyped] = useState({
    kind: 'person' as 'person' | 'age',
    values: '',
    cases: '',
    older_than_days: '',
    reason: '',
  });
  const command = useCommand('/control/erasures');
  const bind = binderOf(typed, setTyped);
  const what =
    typed.kind === 'age'
      ? { older_than_days: Number(typed.older_than_days) }
      : { values: linesOf(typed.values), cases: itemsOf(typed.cases) };
  return (
    <FormDialog
      title="Ask for an erasure"
      description="This only searches. Nothing is erased until an approver has seen what was found, and agrees."
      submitLabel="Search, and ask an approver"
      command={command}
      onSubmit={async () => (await command.run({ body: { ...what, reason: typed.reason } })) && onClose()}
      onClose={onClose}
    >
      <Segmented label="What to erase" options={KINDS} {...bind('kind')} />
      {typed.kind === 'age' ? (
        <TextField
          required
          type="number"
          min={1}
          max={36_500}
          label="Days to keep a case after it ends"
          hint="Once approved, this runs every week until it is withdrawn."
          {...bind('older_than_days')}
        />
      ) : (
        <>
          <TextArea
            autoFocus
            rows={4}
            spellCheck={false}
            label="Values that identify the person"
            hint="One on each line: their name, e-mail address, phone number, and the keys of their rows. Every case that holds one is erased."
            {...bind('values')}
          />
          <TextField
            label="Further cases (optional)"
            placeholder="CS-12, CS-40"
            hint="Search cannot read pictures, PDFs or office files, so name the cases that hold those."
            {...bind('cases')}
          />
        </>
      )}
      <TextField
        required
        label="Reason"
        hint="It is kept, so give a reference and not the person’s name."
        maxLength={500}
        {...bind('reason')}
      />
    </FormDialog>
  );
}
