import type { LinkPurpose } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    passwords: { principal_id: string; hash: string };
    /** A `setup` link has no person yet. */
    account_links: {
      token_hash: string;
      principal_id: string | null;
      purpose: LinkPurpose;
      expires_at: string;
    };
    sign_in_attempts: { account: string; address: string; at: string };
  }
}

export const migrations: Migrations = {
  '0100-accounts': [
    `create table passwords (principal_id text primary key references principals (id), hash text not null)`,
    `create table account_links (
      token_hash text primary key, principal_id text unique references principals (id),
      purpose text not null, expires_at text not null)`,
    `create table sign_in_attempts (account text not null, address text not null, at text not null)`,
    `create index sign_in_attempts_by_account on sign_in_attempts (account)`,
    `create index sign_in_attempts_by_address on sign_in_attempts (address)`,
    `create index sign_in_attempts_by_time on sign_in_attempts (at)`,
    `create table oidc_identities (
      issuer text not null, subject text not null, principal_id text not null references principals (id),
      primary key (issuer, subject), unique (principal_id, issuer))`,
  ],
  // The ledger knows who issued the tokens that already exist. A line is matched as text, since it may be damaged.
  '0143-token-issuers': [
    `alter table credentials add column issued_by text`,
    `update credentials set issued_by = (
      select actor_id from ledger
      where ledger.kind = 'access.changed' and ledger.at = credentials.created_at
        and line like '%"target":{"id":"' || credentials.id || '","type":"token"}%'
      order by seq_no limit 1) where kind = 'token'`,
  ],
  '0230-first-use': [`alter table credentials add column first_used_at text`],
};
