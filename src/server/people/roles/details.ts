import { recordAccessChange } from '#server/platform/control-changes.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { dropLink, freeEmail, normalEmail } from '../accounts/people.ts';
import { readHolder } from './holders.ts';

export const editHolder = command('editRoleHolder', async (change, { params: { id }, body }) => {
  const holder = await readHolder(change, id);
  requireCurrent(holder, body);
  if (holder.kind === 'agent')
    conflict('use_register', `${holder.name} is an agent. Rename it in the register.`);
  if (body.email && holder.kind !== 'person') badField('/email', 'people_only', 'is only for a person');

  const email =
    body.email && normalEmail(body.email) !== holder.email
      ? await freeEmail(change.db, body.email)
      : undefined;
  // A link that was sent to a mistyped address is in a stranger's hands.
  if (email) await dropLink(change, id);
  await updateRow(change.db, 'principals', id, {
    name: body.name?.trim(),
    email,
    row_version: holder.row_version + 1,
  });
  await recordAccessChange(change, { type: 'principal', id }, email ? 'change_email' : 'rename');
  return readHolder(change, id);
});
