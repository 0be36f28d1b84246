import type { Role } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import type { Option } from '#console/ui/fields.tsx';

/** Choices for a select. Each list starts with `none`, whose value is empty. */
export function useDirectoryOptions(): Record<
  'owners' | 'agents' | 'customers' | 'teams',
  (none: string) => Option[]
> {
  const { members = [], customers = [], teams = [] } = api.useQuery('get', '/directory').data ?? {};
  const optionsOf = (named: { id: string; name: string }[]) => (none: string) => [
    { value: '', label: none },
    ...named.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const holding = (role: Role): typeof members => members.filter(({ roles }) => roles.includes(role));
  return {
    owners: optionsOf(holding('engineer')),
    agents: optionsOf(holding('agent')),
    customers: optionsOf(customers),
    teams: optionsOf(teams),
  };
}
