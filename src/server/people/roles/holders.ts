import { sql } from 'kysely';
import type { RoleHolder } from '#generated/api.ts';
import { isOnlyForReading } from '#server/platform/auth/credentials.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Tables } from '#server/platform/store/tables.ts';
import { withPassword } from '../accounts/passwords.ts';
import { withIdentity } from '../oidc/tables.ts';

async function presentHolders({ db, now }: Reader, rows: Tables['principals'][]): Promise<RoleHolder[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const roles = await db
    .selectFrom('principal_roles')
    .selectAll()
    .where('principal_id', 'in', ids)
    .orderBy('role')
    .execute();
  const tokens = await db
    .selectFrom('credentials')
    .select(['principal_id', 'issued_by'])
    .where('principal_id', 'in', ids)
    .where('kind', '=', 'token')
    .where('revoked_at', 'is', null)
    .where((token) => token('expires_at', 'is', null).or('expires_at', '>', now))
    .execute();
  const withAccount = [...(await withPassword(db, ids)), ...(await withIdentity(db, ids))];
  const customers = await db
    .selectFrom('customers')
    .select(['id', 'name'])
    .where('id', 'in', db.selectFrom('principals').select('customer_id').where('id', 'in', ids))
    .execute();
  return rows.map(({ id, row_version, kind, name, email, customer_id, created_at, disabled_at }) => ({
    id,
    row_version,
    kind,
    name,
    email,
    created_at,
    disabled_at,
    roles: roles.filter((held) => held.principal_id === id).map(({ role }) => role),
    customer: customers.find((customer) => customer.id === customer_id) ?? null,
    can_sign_in:
      disabled_at === null &&
      (withAccount.includes(id) ||
        tokens.some(
          (token) => token.principal_id === id && !isOnlyForReading({ id, kind }, token.issued_by),
        )),
    live_tokens: tokens.filter((token) => token.principal_id === id).length,
  }));
}

export async function readHolder(reader: Reader, id: string): Promise<RoleHolder> {
  const [holder] = await presentHolders(
    reader,
    await reader.db.selectFrom('principals').selectAll().where('id', '=', id).execute(),
  );
  return holder ?? notFound('person, agent or verifier', id);
}

export const listHolders = query('listRoleHolders', async (reader, { query: { group, q = '', ...page } }) => {
  let select = reader.db.selectFrom('principals').selectAll();
  if (group) select = select.where('kind', group === 'machines' ? '!=' : '=', 'person');
  if (group) select = select.where('customer_id', group === 'customers' ? 'is not' : 'is', null);
  for (const word of q.split(/\s+/).filter(Boolean)) {
    const pattern = `%${word.replace(/[!%_]/g, '!$&')}%`;
    select = select.where(
      sql<boolean>`lower(name || ' ' || coalesce(email, '')) like lower(${pattern}) escape '!'`,
    );
  }
  if (page.cursor) {
    select = select.where(
      sql<boolean>`(name, id) > (select name, id from principals where id = ${page.cursor})`,
    );
  }
  const rows = await select
    .orderBy('name')
    .orderBy('id')
    .limit(pageSize(page) + 1)
    .execute();
  const { items, next } = toPage(rows, page, (row) => row.id);
  return { items: await presentHolders(reader, items), next };
});
