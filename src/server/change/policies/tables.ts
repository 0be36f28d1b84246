import type { Migrations } from '#server/platform/store/migrate.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    policies_in_force: { name: string; document: string; since: string; put_by: string };
  }
}

export const migrations: Migrations = {
  '0041-policies': [
    `create table policies_in_force (name text primary key, document text not null, since text not null, put_by text not null)`,
  ],
};
