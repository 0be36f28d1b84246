import type { Actor, Customer, Member } from '#generated/api.ts';
import { SYSTEM, type Change } from '../context.ts';
import { recordAccessChange } from '../control-changes.ts';
import { insertRows } from '../store/rows.ts';
import type { Database } from '../store/tables.ts';

export async function addCustomer(change: Change, customer: Customer): Promise<void> {
  await insertRows(change.db, 'customers', customer);
  await recordAccessChange(change, { type: 'customer', id: customer.id }, 'add');
}

export async function addPrincipal(
  change: Change,
  { id, kind, name, roles, email, customer_id }: Member & { email?: string; customer_id?: string },
): Promise<void> {
  await insertRows(change.db, 'principals', {
    id,
    kind,
    name,
    email,
    customer_id,
    created_at: change.now,
    row_version: 1,
  });
  for (const role of roles) await insertRows(change.db, 'principal_roles', { principal_id: id, role });
  await recordAccessChange(
    change,
    { type: 'principal', id },
    'add',
    roles.length > 0 ? { roles: roles.join(',') } : {},
  );
}

export function asActor({ id, name, kind }: Actor): Actor {
  return { id, name, kind };
}

/** Reads the names behind some ids in one query, and gives a look-up for them. */
export async function actorsOf(
  db: Database,
  ids: readonly (string | null)[],
): Promise<(id: string) => Actor> {
  const wanted = [...new Set(ids)].filter((id) => id !== null);
  const rows =
    wanted.length === 0
      ? []
      : await db.selectFrom('principals').select(['id', 'name', 'kind']).where('id', 'in', wanted).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return (id) => byId.get(id) ?? asActor(SYSTEM);
}

export async function actorOf(db: Database, id: string): Promise<Actor> {
  return (await actorsOf(db, [id]))(id);
}
