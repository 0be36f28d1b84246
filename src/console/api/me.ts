import { createContext, use } from 'react';
import { holdsAny } from '#core/access/roles.ts';
import { listOf } from '#core/text/words.ts';
import type { Me, Role } from '#generated/api.ts';
import { OPERATION_ROLES } from '#generated/tables.ts';
import { api } from './client.ts';

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('useMe needs a SessionGate above it.');
  return me;
}

/** Names those who hold one of the roles, but for the viewer and `except`. Reads nothing unless `enabled`. */
export function useWhoCan(roles: readonly Role[], { enabled = true, except = [] as string[] } = {}): string {
  const me = useMe();
  const { data } = api.useQuery('get', '/directory', {}, { enabled: enabled && !me.customer });
  const names = (data?.members ?? [])
    .filter(
      (member) =>
        member.kind === 'person' && holdsAny(member, roles) && ![me.id, ...except].includes(member.id),
    )
    .map(({ name }) => name);
  return names.length > 0 ? `Ask ${listOf(names.slice(0, 4), 'or')}.` : '';
}

/** Why the viewer may not do this, and who may. Undefined if they may. Pass it as a button's `disabledReason`. */
export function useMissingRole(needed: keyof typeof OPERATION_ROLES | readonly Role[]): string | undefined {
  const all: readonly Role[] = typeof needed === 'string' ? OPERATION_ROLES[needed] : needed;
  const roles = all.filter((role) => role !== 'agent' && role !== 'verifier');
  const isAllowed = holdsAny(useMe(), roles);
  const whoCan = useWhoCan(roles, { enabled: !isAllowed });
  return isAllowed ? undefined : `This needs the ${listOf(roles, 'or')} role. ${whoCan}`.trim();
}
