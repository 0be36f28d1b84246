import { version } from '../../../../package.json';
import type { Directory, Me, Member } from '../../../generated/api.ts';
import { asActor } from '../../platform/auth/principals.ts';
import type { Reader } from '../../platform/context.ts';
import type { Feature } from '../../platform/feature.ts';
import { query } from '../../platform/handlers.ts';

async function readMe({ db, actor, services }: Reader): Promise<Me> {
  const customer = await db
    .selectFrom('customers')
    .select(['id', 'name'])
    .where('id', '=', actor.customer_id)
    .executeTakeFirst();
  return { ...asActor(actor), roles: actor.roles, customer: customer ?? null, mock: services.options.mock };
}

async function readDirectory({ db }: Reader): Promise<Directory> {
  const rows = await db
    .selectFrom('principals')
    .innerJoin('principal_roles', 'principal_id', 'id')
    .select(['id', 'name', 'kind', 'role'])
    .where('customer_id', 'is', null)
    .where('disabled_at', 'is', null)
    .orderBy('name')
    .execute();
  const members = new Map<string, Member>();
  for (const { role, ...actor } of rows) {
    members.set(actor.id, { ...actor, roles: [...(members.get(actor.id)?.roles ?? []), role] });
  }
  const customers = await db.selectFrom('customers').select(['id', 'name']).orderBy('name').execute();
  return { members: [...members.values()], customers };
}

export const feature: Feature = {
  handlers: [
    query('getInstallation', ({ services }) => ({ version, mock: services.options.mock })),
    query('getMe', readMe),
    query('getDirectory', readDirectory),
  ],
};
