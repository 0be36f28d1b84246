import { can } from '#core/access/can.ts';
import { listOf } from '#core/text/words.ts';
import type { Actor, Role } from '#generated/api.ts';
import type { AgentAccess, Reader } from '../context.ts';
import { Problem } from '../problem.ts';

const MOST_HOLDERS = 20;

/** Refuses with a 403 that says who else could do it. */
export async function forbid(
  { db, actor }: Reader,
  roles: readonly Role[],
  code: string,
  why: string,
): Promise<never> {
  // A customer learns no names, and nobody learns those of customers.
  const holders: Actor[] =
    actor.customer_id !== null || actor.roles.length === 0
      ? []
      : await db
          .selectFrom('principals')
          .select(['id', 'name', 'kind'])
          .where(
            'id',
            'in',
            db.selectFrom('principal_roles').select('principal_id').where('role', 'in', roles),
          )
          .where('id', '!=', actor.id)
          .where('disabled_at', 'is', null)
          .where('customer_id', 'is', null)
          .orderBy('name')
          .limit(MOST_HOLDERS)
          .execute();
  throw new Problem(403, code, why, { required_role: roles[0], accepted_roles: [...roles], holders });
}

export async function requireAnyRole(reader: Reader, roles: readonly Role[]): Promise<void> {
  if (can(reader.actor, 'call', { roles })) return;
  await forbid(reader, roles, 'forbidden', `This needs the ${listOf(roles, 'or')} role.`);
}

/** Nobody decides what they wrote or asked for, whatever roles they hold. */
export async function requireSecondPerson(
  reader: Reader,
  authors: string | readonly string[],
  role: Role,
): Promise<void> {
  if (![authors].flat().includes(reader.actor.id)) return;
  const part = typeof authors === 'string' ? 'You asked for this' : 'You have had a hand in this text';
  await forbid(reader, [role], 'own_request', `${part}, so someone else has to decide it.`);
}

export function requireReach({ actor }: Reader, connector_id: string): void {
  if (!can(actor, 'reach', { connector_id }))
    throw new Problem(403, 'out_of_reach', `The register does not let ${actor.id} reach ${connector_id}.`);
}

/** For records that belong to no case, or whose own handler decides. */
export const ANY_AGENT: AgentAccess = () => Promise.resolve();
