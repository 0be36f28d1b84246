import { holdsAny, isStaff, STAFF_ROLES } from '#core/access/roles.ts';
import type { Principal } from '../context.ts';

/** Who may hear a group. Any name that is not listed here is refused. */
export function mayJoin(principal: Principal, group: string): boolean {
  if (group === 'control') return isStaff(principal);
  const [, scope, name] = /^(\w+):(\S{1,200})$/.exec(group) ?? [];
  switch (scope) {
    case 'case':
      return holdsAny(principal, [...STAFF_ROLES, 'agent']);
    case 'gates':
      return STAFF_ROLES.some((role) => role === name && holdsAny(principal, [role, 'auditor']));
    case 'client':
      return holdsAny(principal, ['customer']) && principal.customer_id === name;
    default:
      return false;
  }
}
