import type { EnrolledKey } from '#core/proof/passkey.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

/** A removed passkey stays, since what it signed before must still verify. */
export interface PasskeyRow extends EnrolledKey {
  id: string;
  name: string;
  enrolled_seq: number;
  enrolled_at: string;
  removed_seq: number | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    passkeys: PasskeyRow;
  }
}

export const migrations: Migrations = {
  '0212-passkeys': [
    `create table passkeys (
      id text primary key, principal_id text not null references principals (id), name text not null,
      credential_id text not null unique, public_key text not null, rp_id text not null,
      enrolled_seq bigint not null, enrolled_at text not null, removed_seq bigint)`,
    `create index passkeys_by_principal on passkeys (principal_id, enrolled_seq)`,
  ],
};
