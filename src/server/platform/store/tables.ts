import type { Generated, Kysely } from 'kysely';
import type { Actor, LedgerRecordKind, Role, SearchKind } from '#generated/api.ts';

/** The platform's tables. Each feature adds its own to this interface. Times and JSON are stored as text. */
export interface Tables {
  migrations: { name: string };
  settings: { name: string; value: string };
  counters: { prefix: string; last: number };
  ledger: {
    seq_no: number;
    kind: LedgerRecordKind;
    at: string;
    actor_id: string;
    case_id: string | null;
    record_hash: string;
    line: string;
  };
  outbox: { seq_no: number; position: number; audience: string; event: string };
  receipts: {
    scope: string;
    request_hash: string;
    roles: string;
    /** Empty once it has been erased. */
    response: string;
    at: string;
    /** Null unless the command was about one case. */
    case_id: string | null;
  };
  contents: { hash: string; case_id: string; json: string };
  customers: { id: string; name: string };
  principals: {
    id: string;
    kind: Actor['kind'];
    name: string;
    email: string | null;
    customer_id: string | null;
    created_at: string;
    disabled_at: string | null;
    row_version: number;
  };
  principal_roles: { principal_id: string; role: Role };
  credentials: {
    id: string;
    secret_hash: string;
    principal_id: string;
    kind: 'token' | 'session';
    label: string;
    created_at: string;
    expires_at: string | null;
    revoked_at: string | null;
    /** Whoever saw its secret when it was made. */
    issued_by: string | null;
    first_used_at: string | null;
  };
  search_documents: {
    id: Generated<number>;
    kind: SearchKind;
    subject_id: string;
    alias: string | null;
    title: string;
    words: string;
  };
}

export type Database = Kysely<Tables>;
export type Dialect = 'sqlite' | 'postgres';
