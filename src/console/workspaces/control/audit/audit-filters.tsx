import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useModuleOptions } from '#console/domain/cases/modules.ts';
import { Button } from '#console/ui/button.tsx';
import { Select, type Option } from '#console/ui/fields.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { KIND_OPTIONS } from './kinds.ts';

const route = getRouteApi('/_staff/control/audit');

interface FilterProps {
  label: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** A link may name a value that is not on offer, such as several kinds. It is then shown as it came. */
function Choice({ label, value = '', onChange, options }: FilterProps & { options: Option[] }): ReactNode {
  const all = [{ value: '', label: `Any ${label.toLowerCase()}` }, ...options];
  const linked = all.some((option) => option.value === value) ? [] : [{ value, label: value }];
  return (
    <Select
      hideLabel
      label={label}
      className="w-36"
      options={[...all, ...linked]}
      value={value}
      onChange={(next) => onChange(next || undefined)}
    />
  );
}

/** Shows the viewer's own wall time, and reports UTC. */
function Moment({ label, value, onChange }: FilterProps): ReactNode {
  const time = new Date(value ?? NaN);
  const local = value
    ? new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
    : '';
  return (
    <label className="flex items-center gap-1.5 text-muted">
      {label}
      <input
        type="datetime-local"
        max="9999-12-31T23:59"
        className="input h-8 w-44 text-ink"
        value={local}
        onChange={({ target }) => onChange(new Date(target.value).toJSON() ?? undefined)}
      />
    </label>
  );
}

export function AuditFilterFields(): ReactNode {
  const modules = useModuleOptions('all');
  const { record, ...search } = route.useSearch();
  const navigate = route.useNavigate();
  const holders =
    api.useQuery('get', '/control/roles', { params: { query: { limit: 500 } } }).data?.items ?? [];
  const actors = [...holders, { id: 'system', name: 'Countersign' }].map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  const bind = (name: keyof typeof search, replace = false): Omit<FilterProps, 'label'> => ({
    value: search[name],
    onChange: (value) => void navigate({ search: { ...search, [name]: value }, replace }),
  });
  return (
    <>
      <Choice label="Actor" options={actors} {...bind('actor')} />
      <Choice label="Kind" options={KIND_OPTIONS} {...bind('kind')} />
      <Choice label="Module" options={modules} {...bind('module')} />
      <div className="w-28">
        <SearchField label="Case id" {...bind('case_id', true)} />
      </div>
      <Moment label="From" {...bind('from', true)} />
      <Moment label="To" {...bind('to', true)} />
      {Object.values(search).some(Boolean) && (
        <Button variant="quiet" onClick={() => void navigate({ search: {} })}>
          Clear
        </Button>
      )}
    </>
  );
}
