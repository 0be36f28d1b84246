import { useState, type ReactNode } from 'react';
import { useDraftCommand } from '#console/api/use-command.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextArea } from '#console/ui/fields.tsx';
import type { Journey, JourneyStage } from '#generated/api.ts';

interface MoveDialogProps {
  journey: Journey;
  from: JourneyStage;
  onClose: () => void;
}

export function MoveDialog({ journey: { case_id: id, stages }, from, onClose }: MoveDialogProps): ReactNode {
  const [stage, setStage] = useState(from.next[0] ?? '');
  const [command, note, setNote] = useDraftCommand('/cases/{id}/stage', `stage.${id}`, '');
  const nameOf = (wanted: string): string => stages.find(({ key }) => key === wanted)?.name ?? wanted;

  async function move(): Promise<void> {
    const body = { stage, from: from.key, note: note.trim() || undefined };
    if (await command.run({ params: { path: { id } }, body })) onClose();
  }

  return (
    <FormDialog
      title={`Leave ${from.name}`}
      description="If the case comes back to this stage, its gates must be approved again."
      command={command}
      submitLabel={`Move to ${nameOf(stage)}`}
      onSubmit={move}
      onClose={onClose}
    >
      <Select
        autoFocus
        name="stage"
        label="Next stage"
        options={from.next.map((value) => ({ value, label: nameOf(value) }))}
        value={stage}
        onChange={setStage}
      />
      <TextArea
        name="note"
        label="Note"
        hint="Optional. It is shown in the stream."
        rows={2}
        maxLength={8000}
        value={note}
        onChange={setNote}
      />
    </FormDialog>
  );
}
