import type { Account, AccountLink, Invitation } from '#generated/api.ts';
import { revokeCredentials } from '#server/platform/auth/credentials.ts';
import { addCustomer } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { command, query } from '#server/platform/handlers.ts';
import { badField, conflict, notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { queueMail } from '../mail/queue.ts';
import { withIdentity } from '../oidc/tables.ts';
import { issueLink } from './links.ts';
import { addPerson, dropPassword, findPerson, type PersonRow } from './people.ts';

const LINK_SHOWN_ONCE = { repeatAs: (first: AccountLink): AccountLink => ({ ...first, link: null }) };

async function readAccounts(db: Database, only?: string): Promise<Account[]> {
  const rows = await db
    .selectFrom('principals')
    .leftJoin('passwords', 'passwords.principal_id', 'id')
    .leftJoin('account_links', 'account_links.principal_id', 'id')
    .select(['id', 'purpose', 'expires_at', 'passwords.principal_id as local'])
    .where('kind', '=', 'person')
    .$if(only !== undefined, (all) => all.where('id', '=', only ?? ''))
    .orderBy('id')
    .execute();
  const federated = new Set(await withIdentity(db));
  return rows.map(({ id, purpose, expires_at, local }) => {
    const settled = federated.has(id) ? 'oidc' : local ? 'password' : 'none';
    return { id, method: purpose && purpose !== 'setup' ? purpose : settled, link_expires_at: expires_at };
  });
}

async function customerOf(change: Change, { roles, organisation }: Invitation): Promise<string | undefined> {
  if (!roles.includes('customer'))
    return organisation ? badField('/organisation', 'staff_only', 'is only for a customer') : undefined;
  if (roles.length > 1) badField('/roles', 'customer_alone', 'cannot join customer with a staff role');
  if (!organisation) badField('/organisation', 'required', 'is needed for a customer');

  const name = organisation.trim().replace(/\s+/g, ' ');
  const customers = await change.db.selectFrom('customers').selectAll().execute();
  const known = customers.find((customer) => customer.name.toLowerCase() === name.toLowerCase());
  if (known) return known.id;
  const id = await change.nextId('CU');
  await addCustomer(change, { id, name });
  return id;
}

const MAILS = {
  invitation: [
    'You are invited to Countersign',
    'An administrator has made you an account. Choose your password here',
  ],
  reset: [
    'Choose a new Countersign password',
    'An administrator has reset your password. Choose a new one here',
  ],
} as const;

async function sendLink(
  change: Change,
  purpose: keyof typeof MAILS,
  person_id: string,
): Promise<AccountLink> {
  const { link, expires_at } = await issueLink(change, purpose, person_id);
  const to = (await findPerson(change.db, 'id', person_id))?.email;
  const [subject, words] = MAILS[purpose];
  const text = `${words}:\n\n${link}\n\nThe link works once, until ${expires_at.slice(0, 16).replace('T', ' ')} UTC.\n`;
  const isMailed = to && (await queueMail(change, { to, subject, text }));
  return { person_id, link, expires_at, ...(isMailed && { mailed: true }) };
}

export async function resetPassword(change: Change, person: PersonRow): Promise<AccountLink> {
  if (person.disabled_at) conflict('account_disabled', `${person.name} is disabled. Enable them first.`);
  const [account] = await readAccounts(change.db, person.id);
  await dropPassword(change, person.id);
  // Whoever knew the password could have issued a token with it.
  await revokeCredentials(change, person.id);
  await recordAccessChange(change, { type: 'principal', id: person.id }, 'reset_password');
  const purpose = account?.method === 'invitation' ? 'invitation' : 'reset';
  return sendLink(change, purpose, person.id);
}

export const listAccounts = query('listAccounts', async ({ db }) => ({
  items: await readAccounts(db),
  next: null,
}));

export const invitePerson = command(
  'invitePerson',
  async (change, { body }) => {
    const { name, email, roles } = body;
    const id = await addPerson(change, { name, email, roles, customer_id: await customerOf(change, body) });
    return sendLink(change, 'invitation', id);
  },
  LINK_SHOWN_ONCE,
);

export const resetAccount = command(
  'resetAccount',
  async (change, { params }) => {
    const person = (await findPerson(change.db, 'id', params.id)) ?? notFound('person', params.id);
    if (person.id === change.actor.id)
      conflict('own_account', 'This would sign you out. Change your own password from your menu.');
    const [account] = await readAccounts(change.db, person.id);
    // A password would outlive the person's removal at the provider.
    if (account?.method === 'oidc')
      conflict(
        'oidc_account',
        `${person.name} signs in through the OpenID provider, and has no password here.`,
      );
    return resetPassword(change, person);
  },
  LINK_SHOWN_ONCE,
);
