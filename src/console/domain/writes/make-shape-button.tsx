import { useNavigate } from '@tanstack/react-router';
import { Repeat2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { secondsAfter } from '#core/time/instant.ts';
import { templateText } from '#core/writes/preview.ts';
import { literalsOf, sqlOf, templateOf, type Literal } from '#core/writes/shape-from-write.ts';
import { countRows, matchedBy } from '#core/writes/steps.ts';
import type { Write, WriteShape } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { useEndedCase } from './use-ended-case.ts';

const TYPES = (['text', 'integer', 'decimal', 'date', 'timestamp'] as const).map((value) => ({
  value,
  label: value,
}));
const PERIODS = ['7', '30', '90', '365'].map((value) => ({ value, label: `${value} days` }));
const MOST_VALUES = 40;

interface ValueProps {
  literal: Literal;
  chosen: Literal | undefined;
  onChange: (chosen: Literal | undefined) => void;
}

function ValueFields({ literal, chosen, onChange }: ValueProps): ReactNode {
  return (
    <li className="flex min-h-11 flex-wrap items-center gap-x-2 gap-y-1 px-3 py-1.5">
      <Checkbox
        className="min-w-32 flex-1 font-mono text-xs leading-5 wrap-anywhere"
        label={literal.text}
        value={chosen !== undefined}
        onChange={(isOpen) => onChange(isOpen ? literal : undefined)}
      />
      {chosen && (
        <div className="flex gap-2">
          <TextField
            hideLabel
            required
            spellCheck={false}
            className="w-36"
            label={`Name in place of ${literal.text}`}
            pattern="[a-z][a-z0-9_]*"
            title="Letters, digits and _, starting with a letter"
            value={chosen.name}
            onChange={(name) => onChange({ ...chosen, name: name.toLowerCase().replace(/\s/g, '_') })}
          />
          <Select
            hideLabel
            className="w-28"
            label={`Type in place of ${literal.text}`}
            options={TYPES}
            value={chosen.type}
            onChange={(type) => onChange({ ...chosen, type })}
          />
        </div>
      )}
    </li>
  );
}

function MakeShapeDialog({ write, onClose }: { write: Write; onClose: () => void }): ReactNode {
  const { packet } = write;
  const command = useCommand('/cases/{id}/shapes', `shape-from.${write.id}`);
  const navigate = useNavigate();
  // Fixed, so that a second try after a lost reply sends the same request.
  const [openedAt] = useState(() => new Date().toISOString());
  const literals = useMemo(() => literalsOf(sqlOf(packet)), [packet]);
  const [draft, setDraft, discard] = useDraft(`shape-from.${write.id}`, {
    name: '',
    title: '',
    days: '90',
    why: '',
    isCountFixed: true,
    chosen: [] as Literal[],
  });
  const edit = (fields: Partial<typeof draft>): void => setDraft((old) => ({ ...old, ...fields }));
  const template = templateOf(packet, draft.chosen, draft.isCountFixed);

  async function propose(): Promise<void> {
    const shape: WriteShape = {
      schema_version: 1,
      name: draft.name.trim().toLowerCase().replace(/\s+/g, '-'),
      title: draft.title.trim(),
      connector: write.connector_id,
      form: write.form,
      ...template,
      case_types: [packet.case_type],
      expires_at: secondsAfter(openedAt, Number(draft.days) * 86_400),
    };
    const proposed = await command.run({
      params: { path: { id: write.case_id } },
      body: { shape, why: draft.why },
    });
    if (!proposed) return;
    discard();
    onClose();
    await navigate({ to: '/gates/$id', params: { id: proposed.gate_id } });
  }

  return (
    <FormDialog
      wide
      title={`Make a shape from ${write.id}`}
      description={`A shape is a template for repeated work. Once someone else approves it, agents can use it on cases of the type ${packet.case_type}, and policy decides each use.`}
      command={command}
      submitLabel="Send the shape to a gate"
      onSubmit={propose}
      onClose={onClose}
    >
      <CodeBlock>{template.steps.map(templateText).join('\n')}</CodeBlock>
      {literals.length > 0 && (
        <fieldset>
          <legend className="mb-1 font-medium">Values that may differ each time</legend>
          <ul className="box divide-y">
            {literals.slice(0, MOST_VALUES).map((literal) => (
              <ValueFields
                key={literal.start}
                literal={literal}
                chosen={draft.chosen.find(({ start }) => start === literal.start)}
                onChange={(chosen) =>
                  edit({
                    chosen: [
                      ...draft.chosen.filter(({ start }) => start !== literal.start),
                      ...(chosen ? [chosen] : []),
                    ],
                  })
                }
              />
            ))}
          </ul>
          {literals.length > MOST_VALUES && (
            <p className="mt-1 text-xs text-muted">
              The values after the first {MOST_VALUES} stay as they are.
            </p>
          )}
        </fieldset>
      )}
      <Checkbox
        label={`Refuse a use that does not match exactly ${countRows(packet.changes.reduce((sum, change) => sum + matchedBy(change), 0))}`}
        value={draft.isCountFixed}
        onChange={(isCountFixed) => edit({ isCountFixed })}
      />
      <div className="grid gap-3 sm:grid-cols-[2fr_1fr_8rem]">
        <TextField
          required
          name="shape/title"
          label="What it does"
          maxLength={200}
          value={draft.title}
          onChange={(title) => edit({ title })}
        />
        <TextField
          required
          spellCheck={false}
          name="shape/name"
          label="Name for agents"
          placeholder="remove-contact"
          value={draft.name}
          onChange={(name) => edit({ name })}
        />
        <Select
          name="shape/expires_at"
          label="Lasts for"
          options={PERIODS}
          value={draft.days}
          onChange={(days) => edit({ days })}
        />
      </div>
      <TextArea
        required
        name="why"
        label="Reason"
        maxLength={8000}
        rows={2}
        value={draft.why}
        onChange={(why) => edit({ why })}
      />
    </FormDialog>
  );
}

/** Only for a write that was approved for one use. */
export function MakeShapeButton({ write }: { write: Write }): ReactNode {
  const missingRole = useMissingRole('proposeShape');
  const ended = useEndedCase(write.case_id);
  if (write.shape_id || write.reverts) return null;
  return (
    <DialogButton
      size="sm"
      icon={Repeat2}
      disabledReason={missingRole ?? ended}
      dialog={(close) => <MakeShapeDialog write={write} onClose={close} />}
    >
      Make a shape
    </DialogButton>
  );
}
