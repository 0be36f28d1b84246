import { useState, type ReactNode } from 'react';
import { useModuleOptions } from '#console/domain/cases/modules.ts';
import { Select, TextField } from '#console/ui/fields.tsx';
import { Toolbar } from '#console/ui/page.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { anyDay } from './search.ts';
import { route, useFilters } from './use-filters.ts';

const PERIODS = [
  { value: '7', label: '7 days' },
  { value: '30', label: '30 days' },
  { value: '90', label: '90 days' },
  { value: '365', label: 'Year' },
  { value: 'custom', label: 'Custom' },
] as const;
const VIEWS = [
  { value: 'charts', label: 'Charts' },
  { value: 'tables', label: 'Tables' },
] as const;

/** A half-typed year stays in the field, and out of the address. */
function DayField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (day: string) => void;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  function type(text: string): void {
    setTyped(text);
    if (anyDay(text)) onChange(text);
  }
  return (
    <TextField
      hideLabel
      type="date"
      label={label}
      value={typed ?? value}
      onChange={type}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function FilterBar(): ReactNode {
  const modules = useModuleOptions('all');
  const search = route.useSearch();
  const navigate = route.useNavigate();
  const { from, to, module } = useFilters();
  const change = (next: typeof search, replace = false): void =>
    void navigate({ search: { ...search, ...next }, replace });
  const isCustom = Boolean(search.from ?? search.to);
  return (
    <Toolbar>
      <Segmented
        label="Period"
        options={PERIODS}
        value={isCustom ? 'custom' : (search.days ?? '30')}
        onChange={(days) =>
          change(days === 'custom' ? { days: undefined, from, to } : { days, from: undefined, to: undefined })
        }
      />
      {isCustom && (
        <>
          <DayField label="First day" value={from} onChange={(day) => change({ from: day }, true)} />
          <span className="text-muted">to</span>
          <DayField label="Last day" value={to} onChange={(day) => change({ to: day }, true)} />
        </>
      )}
      <Select
        hideLabel
        label="Module"
        options={[{ value: '', label: 'All modules' }, ...modules]}
        value={module ?? ''}
        onChange={(next) => change({ module: next || undefined })}
      />
      <div className="ml-auto grow-0!">
        <Segmented
          label="View"
          options={VIEWS}
          value={search.view ?? 'charts'}
          onChange={(view) => change({ view: view === 'tables' ? view : undefined })}
        />
      </div>
    </Toolbar>
  );
}
