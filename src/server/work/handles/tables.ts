import type { IdentifierKind } from '#core/text/identifiers.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

interface HandleRow {
  id: string;
  case_id: string;
  kind: IdentifierKind;
  /** As it was first written. */
  value: string;
  /** Without spacing and letter case, so that two spellings share a handle. */
  plain: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    handles: HandleRow;
  }
}

export const migrations: Migrations = {
  '0021-handles': [
    // No foreign key: a request's text is masked before its case exists.
    `create table handles (
      id text primary key, case_id text not null, kind text not null, value text not null, plain text not null,
      unique (case_id, plain))`,
  ],
};
