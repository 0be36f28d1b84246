import { scopeOf } from '#core/access/can.ts';
import type { OperationId, Reader, Services } from '../context.ts';
import type { Operation } from '../http/contract.ts';

export type AccessCheck = (reader: Reader, params: unknown) => Promise<void>;

/** Holds an agent to its own records on one route. It throws at the start if no feature says whose those are. */
export function agentAccessOf({ features }: Services, { id, route, roles }: Operation): AccessCheck {
  const start = /^.*?\{id\}/.exec(route)?.[0];
  if (!start || !roles?.includes('agent')) return () => Promise.resolve();
  const check = features.map(({ agentAccess }) => agentAccess?.[start]).find(Boolean);
  if (!check) throw new Error(`Agents may call ${id}, and no feature has agentAccess for ${start}.`);
  return async (reader, params) => {
    if (scopeOf(reader.actor).agent_id) await check(reader, (params as { id: string }).id, id as OperationId);
  };
}
