import { can } from '#core/access/can.ts';
import { STAFF_ROLES } from '#core/access/roles.ts';
import type { Reader } from '../context.ts';

/** Who may hear a group. Any name that is not listed here is refused. */
export async function mayJoin({ actor, db, services }: Reader, group: string): Promise<boolean> {
  if (group === 'control') return can(actor, 'call', { roles: STAFF_ROLES });
  const [, scope, name = ''] = /^(\w+):(\S{1,200})$/.exec(group) ?? [];
  switch (scope) {
    case 'case': {
      if (can(actor, 'call', { roles: STAFF_ROLES })) return true;
      const agents =
        can(actor, 'call', { roles: ['agent'] }) && (await services.lookups.caseAgents(db, name));
      return agents ? can(actor, 'work_on', agents) : false;
    }
    case 'gates':
      return STAFF_ROLES.some((role) => role === name && can(actor, 'call', { roles: [role, 'auditor'] }));
    case 'client':
      return can(actor, 'follow', { customer_id: name });
    default:
      return false;
  }
}
