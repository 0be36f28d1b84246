// What erasure does with each table. A new table does not compile until it is listed here.
import { sql, type RawBuilder } from 'kysely';
import { ERASED } from '#core/text/mentions.ts';
import type { Tables } from '#server/platform/store/tables.ts';

export type Table = keyof Tables;

export interface Place {
  /** For people. */
  name: string;
  /** The primary key. */
  key: readonly string[];
  /** A row is of a case if this column names the case, or a row of these tables that is of it. */
  of?: readonly [column: string, ...parents: (readonly [table: Table, column: string])[]];
  /** What a row of an erased case becomes. Without it, the row is deleted. */
  blank?: Record<string, string | null | RawBuilder<string>>;
  /** What happens to a row that holds a value and is not erased with a case. Without it, the row is only reported. */
  mention?: 'delete' | 'blank' | { text?: string[]; json?: string[]; rehash?: string };
  /** A condition in SQL, which narrows the rows that `mention` may change. */
  only?: string;
  /** A row holds a copy of what is kept elsewhere, so a value in it says nothing about its case. */
  isCopy?: true;
  /** Cases hold its first key in place of its content, so that key is searched for too. */
  isAlias?: true;
  /** A row is shared content, which is kept while one of these columns holds its hash. */
  namedBy?: readonly (readonly [table: Table, column: string])[];
}

/** Having a reason is what tells a withdrawn gate from one that expired. */
const WITHDRAWN = sql<string>`case when end_reason is not null then ${sql.lit(ERASED)} end`;
const ID = ['id'];
const CASE = ['case_id'] as const;
const PAPER = ['paper_id', ['papers', 'id']] as const;
const WRITE = ['write_id', ['writes', 'id']] as const;
const GATE = ['gate_id', ['gates', 'id']] as const;
const REQUEST = ['request_id', ['requests', 'id']] as const;
const FILE_NAMERS = [
  ['paper_versions', 'hash'],
  ['request_entries', 'attachments'],
  ['request_uploads', 'hash'],
] as const;

/** Null for a table of ids, hashes, counts and encrypted text. Rows are deleted from the top down, so children come first. */
const PLACES: Record<Table, Place | null> = {
  search_cards: { name: 'Search', key: ID, of: ['id', ['cards', 'seq_no']], isCopy: true },
  search_documents: {
    name: 'Search',
    key: ID,
    isCopy: true,
    mention: { text: ['title', 'words'] },
    of: ['subject_id', ['cases', 'id'], ['gates', 'id'], ['writes', 'id'], ['papers', 'id']],
  },
  receipts: {
    name: 'Receipts of commands',
    key: ['scope'],
    of: CASE,
    blank: { response: '' },
    isCopy: true,
    mention: 'blank',
  },
  inbox_items: {
    name: 'Inbox',
    key: ID,
    of: CASE,
    isCopy: true,
    mention: { text: ['title'], json: ['notice'] },
  },
  webhook_deliveries: { name: 'Webhook deliveries', key: ID, mention: { json: ['body'] } },

  contents: { name: 'Gates and writes', key: ['hash'], of: CASE },
  cards: { name: 'Cards', key: ['seq_no'], of: CASE },
  questions: { name: 'Questions', key: ID, of: CASE },
  handles: { name: 'Handles', key: ID, of: CASE, mention: 'delete' },
  handovers: { name: 'Handovers', key: ID, of: CASE },
  paper_openings: { name: 'Papers', key: ['seq_no'], of: PAPER },
  paper_tokens: { name: 'Papers', key: ['secret_hash'], of: PAPER },
  paper_shares: { name: 'Papers', key: ['case_id', 'paper_id', 'hash'], of: PAPER },
  paper_versions: { name: 'Papers', key: ['seq_no'], of: PAPER },
  papers: { name: 'Papers', key: ID, of: CASE },
  gate_comments: { name: 'Gates', key: ['gate_id', 'seq_no'], of: GATE },
  gate_packets: { name: 'Gates', key: ['gate_id'], of: GATE },
  gates_to_index: { name: 'Gates', key: ['opened_seq'], of: GATE },
  gate_decisions: { name: 'Gates', key: ['gate_id', 'principal_id'], of: GATE, blank: { reason: null } },
  gates: { name: 'Gates', key: ID, of: CASE, blank: { title: ERASED, key: null, end_reason: WITHDRAWN } },
  changed_rows: { name: 'Writes', key: ['row_hash', 'write_id', 'page'], of: WRITE },
  written_rows: { name: 'Writes', key: ['write_id', 'row_hash'], of: CASE },
  write_contents: { name: 'Writes', key: ['write_id'], of: WRITE },
  write_grants: { name: 'Writes', key: ['write_id'], of: WRITE, blank: { receipt: null } },
  writes: {
    name: 'Writes',
    key: ID,
    of: CASE,
    blank: { title: ERASED, consequence: ERASED, reason: null, waits_for: null },
  },
  tool_calls: { name: 'Tool calls', key: ID, of: CASE },
  tool_sessions: { name: 'Tool calls', key: ['agent_id', 'session'], of: CASE },
  claims: { name: 'Claims', key: ID, of: CASE },
  evidence: { name: 'Evidence', key: ID, of: CASE },
  acceptances: { name: 'Requests', key: ['request_id'], of: REQUEST },
  request_entries: { name: 'Requests', key: ['request_id', 'position'], of: REQUEST },
  requests: { name: 'Requests', key: ID, of: CASE },
  tasks: { name: 'The runner’s memory', key: ['case_id'], of: CASE },
  cases: { name: 'Cases', key: ID, of: ['id'], blank: { title: ERASED, description: '' } },

  paper_contents: { name: 'Files', key: ['hash'], isAlias: true, namedBy: FILE_NAMERS },
  content_parts: { name: 'Files', key: ['hash', 'position'], isAlias: true, mention: 'delete' },
  effect_pages: {
    name: 'Rows of writes',
    key: ['hash'],
    isAlias: true,
    namedBy: [
      ['contents', 'json'],
      ['write_contents', 'packet'],
      ['write_contents', 'effect'],
      ['write_grants', 'receipt'],
    ],
  },
  masked_values: { name: 'Masked values', key: ['handle'], isAlias: true, mention: 'delete' },
  request_uploads: { name: 'Unsent attachments', key: ID, mention: 'delete' },

  knowledge_entries: { name: 'Knowledge', key: ID, mention: { json: ['content'] } },
  knowledge_proposals: {
    name: 'Knowledge',
    key: ID,
    mention: { text: ['title', 'settled_reason'], json: ['packet'], rehash: 'packet' },
  },
  studio_versions: {
    name: 'Studio',
    key: ['artefact_id', 'version'],
    mention: { json: ['content'], rehash: 'content' },
    // The other kinds decide what runs, which only Studio's steps may change.
    only: `artefact_id in (select id from studio_artefacts where kind = 'eval_set')`,
  },
  studio_artefacts: { name: 'Studio', key: ID, mention: { text: ['title'] } },
  studio_history: {
    name: 'Studio',
    key: ['artefact_id', 'version', 'seq_no'],
    mention: { text: ['reason'] },
  },
  studio_runs: { name: 'Studio', key: ID, mention: { text: ['error'], json: ['summary', 'plan'] } },
  studio_run_steps: { name: 'Studio', key: ['run_id', 'position'], mention: { json: ['step'] } },
  batches: { name: 'Batches', key: ID, mention: { text: ['title', 'reason'] } },
  stops: { name: 'Stops', key: ID, mention: { text: ['reason', 'release_reason'] } },
  erasures: { name: 'Erasures', key: ID, mention: { json: ['terms'] } },
  mail_queue: { name: 'Mail', key: ID, mention: { text: ['fault'] } },
  sign_in_attempts: { name: 'Sign-in attempts', key: ['account', 'address', 'at'], mention: 'delete' },
  principals: {
    name: 'Accounts',
    key: ID,
    blank: { name: ERASED, email: null },
    mention: 'blank',
    only: 'disabled_at is not null',
  },
  credentials: { name: 'Tokens', key: ID, mention: { text: ['label'] } },
  passkeys: { name: 'Passkeys', key: ID, mention: { text: ['name'] } },
  customers: { name: 'Customers’ organisations', key: ID, mention: { text: ['name'] } },
  oidc_identities: {
    name: 'Accounts',
    key: ['issuer', 'subject'],
    mention: 'delete',
    only: 'principal_id in (select id from principals where disabled_at is not null)',
  },

  ledger: { name: 'The ledger', key: ['seq_no'] },
  shapes: { name: 'Shapes', key: ID },
  exceptions: { name: 'Exceptions', key: ID },
  policies_in_force: { name: 'Policies', key: ['name'] },
  connectors: { name: 'Connectors', key: ID },
  tool_definitions: { name: 'Connectors', key: ['connector_id', 'tool'] },
  register_entries: { name: 'The register', key: ID },
  manifests: { name: 'Modules', key: ['hash'] },
  teams: { name: 'Teams', key: ID },
  webhooks: { name: 'Webhooks', key: ID },

  absences: null,
  account_links: null,
  counters: null,
  inbox_exclusions: null,
  inbox_readers: null,
  ledger_tree: null,
  loose_contents: null,
  mail_choices: null,
  mailed: null,
  manifests_in_force: null,
  metric_facts: null,
  metric_marks: null,
  metric_totals: null,
  migrations: null,
  outbox: null,
  passwords: null,
  principal_roles: null,
  profile_fetches: null,
  profile_work: null,
  retired_modules: null,
  settings: null,
  stage_visits: null,
};

export const EVERY_PLACE = Object.entries(PLACES).flatMap(([table, place]) =>
  place ? { ...place, table: table as Table } : [],
);

export type TablePlace = (typeof EVERY_PLACE)[number];
