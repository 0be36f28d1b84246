import { api } from '#console/api/client.ts';
import type { Option } from '#console/ui/fields.tsx';
import type { Module } from '#generated/api.ts';

/** A module in an address. The server says so if there is no such module. */
export const moduleKey = (text: string): Module | undefined =>
  /^[a-z]\w*$/.exec(text.trim().toLowerCase())?.[0];

/** The choices of a select. A retired module still has cases to find, and can take no new one. */
export function useModuleOptions(which: 'all' | 'in use'): Option[] {
  const modules = api.useQuery('get', '/directory').data?.modules ?? [];
  return modules.flatMap(({ module, title, retired }) =>
    retired && which === 'in use' ? [] : { value: module, label: retired ? `${title} (retired)` : title },
  );
}

/** The module that a form shows: the one in its draft, unless that is not among the choices. */
export const chosenModule = (wanted: Module, options: readonly Option[]): Module =>
  (options.find(({ value }) => value === wanted) ?? options[0])?.value ?? wanted;
