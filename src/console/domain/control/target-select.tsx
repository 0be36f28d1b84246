import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Select, type Option } from '#console/ui/fields.tsx';
import { labelOf } from '#core/text/words.ts';
import { useModuleOptions } from '../cases/modules.ts';

type Scope = 'module' | 'connector' | 'agent';

export function useTargetOptions(): Record<Scope, Option[]> {
  const modules = useModuleOptions('all');
  const members = api.useQuery('get', '/directory').data?.members ?? [];
  const connectors = api.useQuery('get', '/control/connectors').data?.items ?? [];
  return {
    module: modules,
    connector: connectors.map(({ id, settings }) => ({ value: id, label: settings.title })),
    agent: members.filter(({ kind }) => kind === 'agent').map(({ id, name }) => ({ value: id, label: name })),
  };
}

interface TargetSelectProps {
  scope: Scope;
  value: string;
  onChange: (target: string) => void;
}

export function TargetSelect({ scope, value, onChange }: TargetSelectProps): ReactNode {
  const options = useTargetOptions()[scope];
  const none = { value: '', label: options.length > 0 ? 'Choose…' : `There is no ${scope} yet` };
  return (
    <Select
      required
      name="target"
      label={labelOf(scope)}
      options={[none, ...options]}
      value={value}
      onChange={onChange}
    />
  );
}
