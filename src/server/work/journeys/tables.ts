import type { Module } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    manifests: { hash: string; body: string };
    manifests_in_force: { module: Module; hash: string };
    retired_modules: { module: Module };
    stage_visits: { case_id: string; seq_no: number; stage: string; at: string };
  }
}

export const migrations: Migrations = {
  '0030-journeys': [
    `create table manifests (hash text primary key, body text not null)`,
    `create table manifests_in_force (module text primary key, hash text not null references manifests (hash))`,
    `create table stage_visits (
      case_id text not null references cases (id), seq_no bigint not null, stage text not null,
      at text not null, primary key (case_id, seq_no))`,
  ],
  '0236-retired-modules': [`create table retired_modules (module text primary key)`],
};
