import { rawRoute } from '#server/platform/handlers.ts';
import { Problem } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { transact } from '#server/platform/transact.ts';
import { hashPassword, isPassword } from './passwords.ts';
import { asOwner, normalEmail, setPassword, type PersonRow } from './people.ts';
import { handOver, openSession } from './sessions.ts';
import { countAttempt, forgetAttempts } from './throttle.ts';

function findAccount(db: Database, email: string): Promise<(PersonRow & { hash: string }) | undefined> {
  return db
    .selectFrom('principals')
    .innerJoin('passwords', 'principal_id', 'id')
    .selectAll()
    .where('email', '=', normalEmail(email))
    .where('disabled_at', 'is', null)
    .executeTakeFirst();
}

function refuse(): never {
  throw new Problem(401, 'wrong_password', 'The e-mail address or the password is wrong.');
}

/** Not a command, because the pipeline would store a fast hash of the body, and so of the password. */
export const signIn = rawRoute('signIn', async (exchange, { body: { email, password, new_password } }) => {
  const { db, services } = exchange.reader;
  await countAttempt(exchange, email);
  const account = await findAccount(db, email);
  if (!(await isPassword(password, account?.hash)) || !account) refuse();
  const newHash = new_password && (await hashPassword(new_password));

  const session = await transact(services, asOwner(account), async (change) => {
    // An admin may have reset the account while the password was being checked.
    if ((await findAccount(change.db, email))?.hash !== account.hash) refuse();
    await forgetAttempts(change.db, email);
    if (newHash) await setPassword(change, account.id, newHash);
    return openSession(change, account.id, 'password');
  });
  return handOver(exchange, session);
});
