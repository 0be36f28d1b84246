import type { Migrations } from '#server/platform/store/migrate.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    /** `terms` is a TeamTerms. */
    teams: { id: string; row_version: number; terms: string };
    absences: { person_id: string; stand_in_id: string; until: string };
  }
}

export const migrations: Migrations = {
  '0232-teams': [
    `create table teams (id text primary key, row_version integer not null, terms text not null)`,
    `create table absences (person_id text primary key, stand_in_id text not null, until text not null)`,
  ],
};
