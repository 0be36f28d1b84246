import type { Database } from '#server/platform/store/tables.ts';

// The migration that made this table is among those of accounts.
declare module '#server/platform/store/tables.ts' {
  interface Tables {
    oidc_identities: { issuer: string; subject: string; principal_id: string };
  }
}

/** Those who sign in through the provider: among `ids`, or among everyone. */
export async function withIdentity(db: Database, ids?: readonly string[]): Promise<string[]> {
  const everyone = db.selectFrom('oidc_identities').select('principal_id');
  const rows = await (ids ? everyone.where('principal_id', 'in', ids) : everyone).execute();
  return rows.map(({ principal_id }) => principal_id);
}
