import { EVERY_CONNECTOR } from '#core/access/register-rules.ts';
import { api } from '#console/api/client.ts';
import type { Loadable } from '#console/ui/states.tsx';

/** For each step: true once it is done, false before it is begun, and in between what it still lacks. */
export type Progress = Record<'people' | 'agent' | 'connector', boolean | string>;

const MOST = { limit: 500 };

/** Read from what exists, so that a step counts however it was done, and only once it would work. */
export function useFirstSteps(): Loadable<Progress> {
  const staff = api.useQuery('get', '/control/roles', { params: { query: { ...MOST, group: 'staff' } } });
  const machines = api.useQuery('get', '/control/roles', {
    params: { query: { ...MOST, group: 'machines' } },
  });
  const register = api.useQuery('get', '/control/register');
  const connectors = api.useQuery('get', '/control/connectors');
  const queries = [staff, machines, register, connectors];
  const loading = {
    error: queries.find(({ error }) => error)?.error ?? null,
    refetch: () => Promise.all(queries.map(({ refetch }) => refetch())),
  };
  if (!staff.data || !machines.data || !register.data || !connectors.data)
    return { ...loading, data: undefined };

  const team = staff.data.items.filter(({ can_sign_in }) => can_sign_in);
  const hasTeam = team.length > 1 && team.some(({ roles }) => roles.includes('approver'));
  const agents = machines.data.items.filter(({ kind, disabled_at }) => kind === 'agent' && !disabled_at);
  const working = agents.filter(({ live_tokens }) => live_tokens > 0).map(({ id }) => id);
  const reachable = [EVERY_CONNECTOR, ...connectors.data.items.map(({ id }) => id)];
  const hasReach = register.data.items.some(
    (entry) => working.includes(entry.id) && entry.connectors.some((id) => reachable.includes(id)),
  );
  const data = {
    people:
      staff.data.items.length > 1 &&
      (hasTeam || 'It takes an approver and one other person, both of whom have signed in.'),
    agent: agents.length > 0 && (working.length > 0 || 'No agent has a token yet. Issue one from its entry.'),
    connector:
      connectors.data.items.length > 0 &&
      (hasReach || 'No agent with a token may reach a connector yet. Tick one in its register entry.'),
  };
  return { ...loading, data };
}
