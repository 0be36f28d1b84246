import type { ReactNode } from 'react';
import { useCommand, useDraftCommand } from '#console/api/use-command.ts';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { formatDay } from '#console/ui/format-time.ts';
import { DAY_MS } from '#core/time/instant.ts';
import type { Shape } from '#generated/api.ts';

interface ShapeDialogProps {
  shape: Shape;
  onClose: () => void;
}

const EXTRA_DAYS = [7, 30, 90, 365];

/** From its expiry or, once that has passed, from the start of today. */
function laterExpiry({ shape, expired }: Shape, days: number): string {
  const from = expired ? Math.floor(Date.now() / DAY_MS) * DAY_MS : Date.parse(shape.expires_at);
  return new Date(from + days * DAY_MS).toISOString();
}

export function ExtendDialog({ shape, onClose }: ShapeDialogProps): ReactNode {
  const [command, draft, setDraft] = useDraftCommand('/shapes/{id}/extend', `extend.${shape.id}`, {
    days: '30',
    types: '',
    why: '',
  });
  const periods = EXTRA_DAYS.map((days) => ({
    value: String(days),
    label: `${days} more days, until ${formatDay(laterExpiry(shape, days))}`,
  }));

  async function extend(): Promise<void> {
    const body = {
      row_version: shape.row_version,
      why: draft.why,
      expires_at: draft.days ? laterExpiry(shape, Number(draft.days)) : undefined,
      add_case_types: draft.types
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    };
    if (await command.run({ params: { path: { id: shape.id } }, body })) onClose();
  }

  return (
    <FormDialog
      title={`Extend ${shape.shape.name}`}
      description="The steps stay as they are. The new version applies once someone else approves it."
      command={command}
      submitLabel="Send the extension to a gate"
      onSubmit={extend}
      onClose={onClose}
    >
      <Select
        name="expires_at"
        label="Expiry"
        options={shape.expired ? periods : [...periods, { value: '', label: 'Keep it as it is' }]}
        value={draft.days}
        onChange={(days) => setDraft({ ...draft, days })}
      />
      <TextField
        name="add_case_types"
        label="More case types"
        hint={`Optional, separated by commas. It now allows ${shape.shape.case_types.join(', ')}.`}
        value={draft.types}
        onChange={(types) => setDraft({ ...draft, types })}
      />
      <TextArea
        autoFocus
        required
        name="why"
        label="Reason"
        maxLength={8000}
        value={draft.why}
        onChange={(why) => setDraft({ ...draft, why })}
      />
    </FormDialog>
  );
}

export function RevokeDialog({ shape, onClose }: ShapeDialogProps): ReactNode {
  const command = useCommand('/shapes/{id}/revoke');

  return (
    <ReasonDialog
      title={`Revoke ${shape.shape.name}`}
      description="No write can use it again. Writes that have already committed stay as they are."
      command={command}
      variant="danger"
      submitLabel="Revoke, and withdraw its waiting writes"
      draftName={`revoke.${shape.id}`}
      run={(reason) =>
        command.run({ params: { path: { id: shape.id } }, body: { row_version: shape.row_version, reason } })
      }
      onClose={onClose}
    />
  );
}
