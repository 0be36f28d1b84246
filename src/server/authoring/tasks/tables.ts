import type { RuntimeState } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

/** A runner's work on one case. Giving the case to another agent starts a new one. */
export interface TaskRow {
  case_id: string;
  id: string;
  agent_id: string;
  status: RuntimeState['status'];
  revision: number;
  /** The runner that has the lease. */
  runner: string | null;
  lease_until: string;
  /** Whatever someone else does after this ledger position makes the task due. */
  seen_seq: number;
  state: string;
  memory: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    tasks: TaskRow;
    /** What one version of a profile has done on one case. */
    profile_work: {
      profile: string;
      version: number;
      case_id: string;
      turns: number;
      tokens: number;
      last_seq: number;
    };
  }
}

export const migrations: Migrations = {
  '0222-tasks': [
    `create table tasks (
      case_id text primary key references cases (id), id text not null, agent_id text not null, status text not null,
      revision integer not null, runner text, lease_until text not null, seen_seq integer not null,
      state text not null, memory text not null)`,
    `create table profile_work (
      profile text not null, version integer not null, case_id text not null references cases (id),
      turns integer not null, tokens double precision not null, last_seq integer not null, primary key (profile, version, case_id))`,
  ],
  '0241-reads-of-tasks': [
    `create index tasks_by_status on tasks (agent_id, status)`,
    `create index profile_work_by_last_seq on profile_work (profile, version, last_seq)`,
  ],
};
