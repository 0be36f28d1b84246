import type { Migrations } from '#server/platform/store/migrate.ts';

/** A call that waits, or did. It has a write if a connector makes it. Otherwise the agent makes it, and it may have a gate. */
export interface CallRow {
  id: string;
  case_id: string;
  agent_id: string;
  connector_id: string | null;
  tool: string;
  call_hash: string;
  write_id: string | null;
  gate_id: string | null;
  collected_at: string | null;
  /** The framework's id of the call that was cleared, until its result is reported. */
  call_id: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    tool_calls: CallRow;
    tool_sessions: { agent_id: string; session: string; case_id: string };
    /** Each definition as it was last seen, and as it was first seen or last accepted. */
    tool_definitions: {
      connector_id: string;
      tool: string;
      seen_hash: string;
      accepted_hash: string;
      accepted: string;
      seen: string;
    };
  }
}

export const migrations: Migrations = {
  '0221-tools': [
    `create table tool_calls (
      id text primary key, case_id text not null references cases (id), agent_id text not null, connector_id text,
      tool text not null, call_hash text not null, write_id text, gate_id text, collected_at text, call_id text)`,
    `create index tool_calls_by_hash on tool_calls (agent_id, call_hash, collected_at)`,
    `create index tool_calls_by_call_id on tool_calls (agent_id, call_id)`,
    `create index tool_calls_by_write on tool_calls (write_id)`,
    `create table tool_sessions (
      agent_id text not null, session text not null, case_id text not null references cases (id),
      primary key (agent_id, session))`,
    `create table tool_definitions (
      connector_id text not null, tool text not null, seen_hash text not null, accepted_hash text not null,
      accepted text not null, seen text not null, primary key (connector_id, tool))`,
  ],
};
