import type { Measure, Module } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

/** One ledger record, counted once under one measure. */
export interface Fact {
  seq_no: number;
  measure: Measure;
  module: Module;
  at_ms: number;
  agent_id: string | null;
  seconds: number | null;
  predicted_minutes: number | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    metric_facts: Fact;
    /** Earlier records that later ones are measured from, such as the opening of a gate. */
    metric_marks: { mark: string; seq_no: number };
    /** All that a module had counted by the end of a quarter of an hour. */
    metric_totals: { module: Module; quarter: number; totals: string };
  }
}

export const migrations: Migrations = {
  '0080-metrics': [
    `create table metric_facts (
      seq_no bigint not null, measure text not null, module text not null, at_ms bigint not null,
      agent_id text, seconds bigint, predicted_minutes bigint, primary key (seq_no, measure))`,
    `create index metric_facts_by_time on metric_facts (measure, module, at_ms, seq_no, seconds)`,
    `create index metric_facts_by_agent on metric_facts (agent_id, measure, module, at_ms, seq_no)
      where agent_id is not null`,
    `create table metric_marks (mark text primary key, seq_no bigint not null)`,
    `create table metric_totals (
      module text not null, quarter bigint not null, totals text not null, primary key (module, quarter))`,
  ],
  // Withdrawn gates were counted as expired. The figures come from the ledger alone, and are worked out again.
  '0191-metrics-of-withdrawn-gates': [
    ...['metric_facts', 'metric_marks', 'metric_totals'].map((table) => `delete from ${table}`),
    `delete from settings where name in ('metrics.projected', 'metrics.unreadable')`,
  ],
};
