import { Text } from '#console/ui/text.tsx';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '#console/ui/button.tsx';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { Select } from '#console/ui/fields.tsx';
import { labelOf } from '#core/text/words.ts';
import type { MaskClass } from '#generated/api.ts';
import type { ConnectorDraft } from './connector-draft.ts';

interface MaskProps {
  draft: ConnectorDraft;
  edit: (fields: Partial<ConnectorDraft>) => void;
}

const CLASSES: readonly MaskClass[] = ['personal', 'financial', 'health', 'internal', 'secret'];
const OPTIONS = [
  { value: '' as const, label: 'No' },
  ...CLASSES.map((value) => ({ value, label: labelOf(value) })),
];
const ROLES = (['approver', 'admin', 'engineer'] as const).map((value) => ({
  value,
  label: `${labelOf(value)}s`,
}));

function withMask(
  { masked_columns }: ConnectorDraft,
  column: string,
  dataClass: MaskClass | '',
): Partial<ConnectorDraft> {
  const others = Object.entries(masked_columns).filter(([name]) => name !== column);
  return { masked_columns: Object.fromEntries(dataClass ? [...others, [column, dataClass]] : others) };
}

/** `column` is `table.column`. */
export function MaskChoice({ column, draft, edit }: MaskProps & { column: string }): ReactNode {
  return (
    <Select<MaskClass | ''>
      hideLabel
      label={`${column}: Masked`}
      options={OPTIONS}
      value={draft.masked_columns[column] ?? ''}
      onChange={(dataClass) => edit(withMask(draft, column, dataClass))}
    />
  );
}

/** Lists the masks apart from the database's own list, which no longer holds a column that was renamed. */
export function MaskFields({ draft, edit }: MaskProps): ReactNode {
  const masks = Object.entries(draft.masked_columns);
  if (masks.length === 0) return null;
  return (
    <div className="space-y-2">
      <h3 className="font-medium">Masked columns</h3>
      <ul aria-label="Masked columns" className="box divide-y">
        {masks.map(([column, dataClass]) => (
          <li key={column} className="flex items-center gap-2 py-0.5 pr-1 pl-3">
            <code className="min-w-0 flex-1 font-mono text-xs wrap-anywhere">
              <Text>{column}</Text>
            </code>
            <span className="text-xs text-muted">{labelOf(dataClass)}</span>
            <Button
              size="sm"
              variant="quiet"
              icon={X}
              aria-label={`Stop masking ${column}`}
              onClick={() => edit(withMask(draft, column, ''))}
            />
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">
        An agent gets handles in place of these values, unless the register lets it see that class. No agent
        sees Secret. Generated columns and foreign keys that hold them are masked with them. Mask any other
        copy yourself.
      </p>
      <CheckboxGroup
        label="Who may reveal them, on the record"
        options={ROLES}
        value={draft.reveal_roles}
        onChange={(reveal_roles) => edit({ reveal_roles })}
      />
    </div>
  );
}
