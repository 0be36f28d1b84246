import type { Grant } from '#core/writes/permission.ts';
import type { Module, WriteSummary } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface WriteRow extends Omit<
  WriteSummary,
  'case' | 'proposed_by' | 'withheld' | 'questions' | 'row_change'
> {
  proposed_seq: number;
  proposed_by: string;
  module: Module;
  /** Null when a person proposed it. */
  agent_id: string | null;
  /** Where its connector pointed at the dry run. */
  target_hash: string | null;
  /** The hash of how the target identified itself at the dry run. */
  target_identity: string | null;
  /** Its connector's `masked_since` when it was proposed. */
  masked_since: string | null;
  /** As JSON, the masked classes that its proposer could see, and so may have put in its SQL. */
  unmasked: string;
  attempts: number;
  interruptions: number;
  /** During an attempt: until when other servers leave it alone. */
  alive_until: string | null;
  /** Why its target could not take it at the last attempt. */
  waits_for: string | null;
  /** When its approval expires, if it then still waits for its target. */
  waits_until: string | null;
  /** When it is next tried or, if its outcome is unknown, when its target is next asked. */
  retry_at: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    writes: WriteRow;
    write_contents: Record<
      | 'write_id'
      | 'packet'
      | 'checks'
      | 'permission'
      | 'findings'
      | 'changes'
      | 'effect'
      | 'drift'
      | 'output',
      string
    >;
    /** The rows of large effects: each page's canonical JSON, under its hash. */
    effect_pages: { hash: string; rows: string };
    /** Which page of which write holds a row. A hash is enough to find it, and keeps keys out of the index. */
    changed_rows: { row_hash: string; write_id: string; page: number };
    write_grants: Omit<Grant, 'used' | 'source' | 'signed' | 'teams'> & {
      write_id: string;
      source: Grant['source'] | 'policy';
      /** These three are set at the point of no return. */
      used_at: string | null;
      transaction_id: string | null;
      receipt: string | null;
    };
  }
}

export const migrations: Migrations = {
  '0042-writes': [
    `create table writes (
      id text primary key, proposed_seq bigint not null unique, row_version integer not null, state text not null,
      title text not null, consequence text not null, case_id text not null references cases (id), module text not null,
      connector_id text not null, target_hash text, form text not null, packet_hash text not null, shape_id text,
      gate_id text, batch_id text, reverts text, reverted_by text, reason text, landed text, proposed_by text not null,
      agent_id text, proposed_at text not null, started_at text, settled_at text, attempts integer not null,
      alive_until text)`,
    ...['state', 'case_id', 'shape_id', 'gate_id', 'batch_id'].map(
      (column) => `create index writes_by_${column} on writes (${column}, proposed_seq)`,
    ),
    `create table write_contents (
      write_id text primary key references writes (id), packet text not null, checks text not null,
      permission text not null, changes text not null, drift text not null)`,
    `create table write_grants (
      write_id text primary key references writes (id), packet_hash text not null, source text not null,
      approvals integer not null, used_at text)`,
  ],
  '0110-effects': [
    `alter table write_contents add column findings text not null default '[]'`,
    `alter table write_contents add column effect text not null default 'null'`,
    `create table effect_pages (hash text primary key, "rows" text not null)`,
  ],
  '0170-point-of-no-return': [
    ...['no_return_at', 'waits_for', 'waits_until', 'retry_at'].map(
      (column) => `alter table writes add column ${column} text`,
    ),
    `alter table writes add column interruptions integer not null default 0`,
    `alter table write_grants add column transaction_id text`,
    `alter table write_grants add column receipt text`,
    // An earlier version could commit at any moment after the start.
    `update writes set no_return_at = started_at where state in ('running', 'unknown', 'committed', 'reverted')`,
  ],
  '0203-masks-of-writes': [
    `alter table writes add column masked_since text`,
    `alter table writes add column unmasked text not null default '[]'`,
  ],
  '0211-target-identity': [`alter table writes add column target_identity text`],
  '0220-tool-output': [`alter table write_contents add column output text not null default 'null'`],
  '0238-changed-rows': [
    `create table changed_rows (row_hash text not null, write_id text not null, page integer not null, primary key (row_hash, write_id, page))`,
    `create index changed_rows_by_write on changed_rows (write_id)`,
  ],
};
