import { existsSync } from 'node:fs';
import { resetPasskeys } from '#server/approval/index.ts';
import { findPerson, resetPassword } from '#server/people/index.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { dataDirOf, openInstallation, type Installation } from './serve.ts';

export async function printResetLink(
  email: string,
  installation: Installation & { passkeys?: boolean },
): Promise<void> {
  const dataDir = dataDirOf(installation);
  if (!installation.databaseUrl && !existsSync(dataDir))
    throw new Error(`There is no data in ${dataDir}. Name its folder with --data.`);
  const server = await openInstallation(installation);
  try {
    const { link } = await transact(server.services, SYSTEM, async (change) => {
      const person = await findPerson(change.db, 'email', email);
      if (!person) throw new Error(`Nobody has the address ${email}.`);
      if (installation.passkeys) await resetPasskeys(change, person.id);
      return resetPassword(change, person);
    });
    console.log(link);
  } finally {
    await server.close();
  }
}
