import type { Directory, Installation, Me, Member } from '#generated/api.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { version } from '../../../../package.json';
import { withPassword } from '../accounts/passwords.ts';
import { hasAdmin } from '../accounts/people.ts';
import { mailChoiceOf } from '../mail/choice.ts';
import { oidcSettingsOf } from '../oidc/settings.ts';
import { everyTeam } from '../teams/roster.ts';

async function readInstallation({ db, services: { options, settings } }: Reader): Promise<Installation> {
  return {
    version,
    mock: options.mock,
    has_admin: await hasAdmin(db),
    oidc_provider: oidcSettingsOf(settings)?.name ?? null,
  };
}

async function readMe({ db, actor, services }: Reader): Promise<Me> {
  const customer = await db
    .selectFrom('customers')
    .select(['id', 'name'])
    .where('id', '=', actor.customer_id)
    .executeTakeFirst();
  const account = await db
    .selectFrom('principals')
    .select('email')
    .where('id', '=', actor.id)
    .executeTakeFirstOrThrow();
  return {
    ...asActor(actor),
    roles: actor.roles,
    email: account.email,
    has_password: (await withPassword(db, [actor.id])).length > 0,
    mail: account.email && services.settings.SMTP_URL ? await mailChoiceOf(db, actor.id) : undefined,
    customer: customer ?? null,
    mock: services.options.mock,
  };
}

async function readDirectory({ db, services }: Reader): Promise<Directory> {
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
  const teams = (await everyTeam(db)).map(({ id, terms }) => ({ id, name: terms.name }));
  return { members: [...members.values()], customers, teams, modules: await services.lookups.modules(db) };
}

export const feature: Feature = {
  handlers: [
    query('getInstallation', readInstallation),
    query('getReadiness', async ({ services }) => ({ outage: (await services.readiness.outage()) ?? null })),
    query('getMe', readMe),
    query('getDirectory', readDirectory),
  ],
};
