import { api } from '#console/api/client.ts';
import type { Loadable } from '#console/ui/states.tsx';
import { EVERY_CONNECTOR } from '#core/access/register-rules.ts';
import { LANDED_STATES } from '#core/writes/states.ts';
import type { Connector, RegisterEntry, WriteSummary } from '#generated/api.ts';

/** What the installation has so far. A step counts however it was done, and only once it would work. */
export interface FirstSteps {
  done: [admin: true, database: boolean, tables: boolean, agent: boolean, write: boolean];
  connector?: Connector;
  hasPolicy: boolean;
  hasApprover: boolean;
  agent?: RegisterEntry;
  /** The newest that waits at a gate, or else the newest of all. */
  write?: WriteSummary;
}

const POLL_MS = 1500;

/** A write that has landed ends the first steps, whatever else is missing. Null if there is none. */
export function useLandedWrite(): Loadable<WriteSummary | null> {
  const params = { query: { limit: 1, state: [...LANDED_STATES] } };
  return api.useQuery('get', '/writes', { params }, { select: ({ items }) => items[0] ?? null });
}

/** `isWatching` asks again and again for the agent's first call, of which no event tells. */
export function useFirstSteps(isWatching = false): Loadable<FirstSteps> {
  const directory = api.useQuery('get', '/directory');
  const connectors = api.useQuery('get', '/control/connectors');
  const policies = api.useQuery('get', '/control/policies');
  const register = api.useQuery('get', '/control/register');
  const writes = api.useQuery('get', '/writes', { params: { query: { limit: 20 } } });
  const landed = useLandedWrite();

  const all = connectors.data?.items ?? [];
  const connector = all.find(({ settings }) => settings.operations?.length !== 0) ?? all[0];
  const reaches = (id: string): boolean => id === EVERY_CONNECTOR || all.some((each) => each.id === id);
  const agent = register.data?.items.find(
    ({ kind, state, connectors: ids }) => kind === 'agent' && state !== 'retired' && ids.some(reaches),
  );
  const tokens = api.useQuery(
    'get',
    '/control/tokens',
    { params: { query: { principal_id: agent?.id ?? '' } } },
    {
      enabled: agent !== undefined,
      refetchInterval: ({ state }) =>
        isWatching && !state.data?.items.some((token) => token.first_used_at) && POLL_MS,
    },
  );

  const queries = [directory, connectors, policies, register, writes, landed];
  const loading = {
    error: queries.find(({ error }) => error)?.error ?? null,
    refetch: () => Promise.all(queries.map(({ refetch }) => refetch())),
  };
  if (queries.some(({ data }) => data === undefined)) return { ...loading, data: undefined };

  const hasApprover = directory.data?.members.some(({ roles }) => roles.includes('approver')) ?? false;
  const first = landed.data;
  const isOpen = connector !== undefined && connector.settings.operations?.length !== 0;
  const hasCalled = tokens.data?.items.some(({ first_used_at }) => first_used_at) ?? false;
  const data: FirstSteps = {
    done: first
      ? [true, true, true, true, true]
      : [true, connector !== undefined, isOpen && hasApprover, hasCalled, false],
    hasPolicy: policies.data?.items.some(({ since }) => since !== null) ?? false,
    write: first ?? writes.data?.items.find(({ state }) => state === 'gated') ?? writes.data?.items[0],
    connector,
    hasApprover,
    agent,
  };
  return { ...loading, data };
}
