import { STAFF_ROLES } from '#core/access/roles.ts';
import { listOf } from '#core/text/words.ts';
import type { Role, RoleHolder } from '#generated/api.ts';
import { revokeCredentials } from '#server/platform/auth/credentials.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { dropLink } from '../accounts/people.ts';
import { readHolder } from './holders.ts';

const OPEN_TO_STAFF: readonly Role[] = STAFF_ROLES;

async function requireAnotherAdmin(change: Change, leaving: RoleHolder): Promise<void> {
  if (!leaving.roles.includes('admin')) return;
  const others = await change.db
    .selectFrom('principal_roles')
    .select('principal_id')
    .where('role', '=', 'admin')
    .where('principal_id', '!=', leaving.id)
    .execute();
  for (const { principal_id } of others) if ((await readHolder(change, principal_id)).can_sign_in) return;
  conflict(
    'last_admin',
    `${leaving.name} is the last admin who can sign in. Make someone else an admin, and wait until they have signed in.`,
  );
}

export const setRoles = command(
  'setRoles',
  async (change, { body: { principal_id: id, roles, ...shown } }) => {
    const { db } = change;
    const holder = await readHolder(change, id);
    requireCurrent(holder, shown);
    if (holder.kind !== 'person' || holder.customer) {
      conflict(
        'fixed_role',
        `${holder.name} holds the ${holder.roles.join()} role, which goes with no other.`,
      );
    }
    if (!roles.every((role) => OPEN_TO_STAFF.includes(role))) {
      badField('/roles', 'not_a_staff_role', `may hold only ${listOf(STAFF_ROLES, 'and')}`);
    }
    if (!roles.includes('admin')) await requireAnotherAdmin(change, holder);

    await db.deleteFrom('principal_roles').where('principal_id', '=', id).execute();
    await db
      .insertInto('principal_roles')
      .values(roles.map((role) => ({ principal_id: id, role })))
      .execute();
    await updateRow(db, 'principals', id, { row_version: holder.row_version + 1 });
    await recordAccessChange(change, { type: 'principal', id }, 'set_roles', {
      roles: roles.toSorted().join(),
      ...(holder.roles.length > 0 && { roles_before: holder.roles.join() }),
    });
    return readHolder(change, id);
  },
);

/** Disabling also revokes, so that enabling someone again brings no old secret back to life. */
export async function setDisabled(change: Change, id: string, disabled: boolean): Promise<void> {
  const { db, now } = change;
  const wasDisabled = (await readHolder(change, id)).disabled_at !== null;
  await db
    .updateTable('principals')
    .set((row) => ({ disabled_at: disabled ? now : null, row_version: row('row_version', '+', 1) }))
    .where('id', '=', id)
    .execute();
  if (disabled) await revokeCredentials(change, id);
  if (disabled || wasDisabled) await dropLink(change, id);
  await recordAccessChange(change, { type: 'principal', id }, disabled ? 'disable' : 'enable');
}

export const setAccess = command('setAccess', async (change, { params: { id }, body }) => {
  const holder = await readHolder(change, id);
  requireCurrent(holder, body);
  if (holder.kind === 'agent')
    conflict('use_register', `${holder.name} is an agent. Retire or reinstate it in the register.`);
  if (body.disabled) await requireAnotherAdmin(change, holder);
  await setDisabled(change, id, body.disabled);
  return readHolder(change, id);
});
