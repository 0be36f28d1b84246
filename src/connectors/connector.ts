import type { Json } from '#core/json/json.ts';
import type { Call } from '#core/tools/arguments.ts';
import type { Effect } from '#core/writes/effect.ts';
import type { RowKey } from '#core/writes/rows.ts';
import type { StoredEffect } from '#core/writes/stored-effect.ts';
import type {
  ConnectorCapability,
  ConnectorCapabilityOperation,
  ConnectorTable,
  ToolDefinition,
  ToolOutput,
  WritePacket,
  WritePacketChange,
  WritePacketCondition,
  WritePacketRow,
  WritePacketStep,
} from '#generated/api.ts';
import type { Result } from './result.ts';

/** The permission under which a write runs. */
export interface GrantView {
  id: string;
  packet_hash: string;
}

export interface ConnectorOperation {
  /** The same on every attempt at one write. */
  id: string;
  packet: WritePacket;
  grant: GrantView;
  /** The pages of rows that the packet's effect names. */
  pages?: string[];
  /** For a revert: the effect that it takes back. */
  restores?: StoredEffect;
  /**
   * Asked once, when all that is left is to commit the open transaction or to send the first request. If it throws,
   * the connector does neither.
   */
  passPointOfNoReturn?: (receipt: Receipt, transactionId?: string) => Promise<void>;
  /** For `whatLanded`: the id that the connector gave at that point. */
  transactionId?: string;
}

export interface RowQuery {
  table: string;
  where: WritePacketCondition[];
  /** Without this, every column. */
  columns?: string[];
  page?: { skip: number; limit: number };
}

export interface SqlQuery extends Pick<RowQuery, 'page'> {
  sql: string;
}

export type ToolQuery = Pick<Call, 'tool' | 'arguments'>;

export type Query = RowQuery | SqlQuery | { path: string } | ToolQuery;

/** What a read or some steps say that they use, before anything has run. */
export interface Uses {
  operations: ConnectorCapabilityOperation[];
  tables: string[];
  /** Those that a read could show or test, or that steps set. */
  columns: string[];
  /** The columns that a write's plain SQL could copy or test. */
  read?: string[];
  /** Every use that it makes of a column. A connector that cannot say has no masked columns. */
  mentions?: Mention[];
}

/** One place where a read or a step names a column, in any of its tables. `*` stands for them all. */
export type Mention = { column: string } & (
  | { use: 'shown' | 'other' }
  /** It is set to these texts, or tested for being equal to them. A null needs no entry. */
  | { use: 'given'; values: string[] }
);

export interface Check {
  check_type: 'state_readback' | 'endpoint_health';
  query: Query;
}

export type Reach = { status: 'direct'; problems?: string[] } | { status: 'unreachable'; reason: string };

/** What a write really did. */
export interface Receipt {
  /** One entry a step. */
  changes: WritePacketChange[];
  /** Every row that changed. Without it, only the steps' own rows are known. */
  effect?: Effect;
  /** How the system identifies itself, with no secret in it. A write commits only on the one that was rehearsed. */
  identity?: string;
  /** What a tool answered. */
  output?: ToolOutput;
}

export interface Lease {
  id: string;
  expires_at: string;
}

export type Landed =
  | ({ answer: 'all' } & Receipt)
  | {
      answer: 'none' | 'partial' | 'unknown';
      reason: string;
      /** The target has not told yet, and may if it is asked again. */
      askAgain?: true;
    };

/** The way to one real system. No method throws for a fault of that system: it returns a refusal. */
export interface Connector {
  readonly capability: ConnectorCapability;
  probe(): Promise<Reach>;
  /** The `identity` that a receipt would have now. */
  identify?(): Promise<Result<string>>;
  read(query: Query): Promise<Result<Json>>;
  /** For a system of tools: their definitions. Unless `isFresh`, they may be as they were a short while ago. */
  tools?(isFresh?: boolean): Promise<Result<ToolDefinition[]>>;
  /** For a database: its tables, in reach or not. */
  schema?(): Promise<Result<ConnectorTable[]>>;
  /** For a database with roles: by table, the statements that would give its role what it lacks. */
  grants?(): Promise<Result<Map<string, string[]>>>;
  /** For a database: checks a read or steps against its grammar and its tables, and runs nothing. */
  inspect?(subject: Query | readonly WritePacketStep[]): Promise<Result<Uses>>;
  /** For a database: the rows that have these keys, each under its `rowId`. */
  findRows?(wanted: readonly RowKey[]): Promise<Result<Map<string, WritePacketRow>>>;
  /** What the steps would do now. It changes nothing. */
  dryRun(steps: readonly WritePacketStep[], restores?: StoredEffect): Promise<Result<Receipt>>;

  /** Form A. */
  writeCollapsed(operation: ConnectorOperation): Promise<Result<Receipt>>;

  /** Form B. A lease ends at its commit, its rollback, its first refusal or its expiry. */
  beginLeasedWrite(operation: ConnectorOperation): Promise<Result<Lease>>;
  applyUnderLease(lease: Lease): Promise<Result<Receipt>>;
  verifyUnderLease(lease: Lease): Promise<Result<Receipt>>;
  commitLease(lease: Lease): Promise<Result<Receipt>>;
  /** Safe on a lease that has already ended. */
  rollbackLease(lease: Lease): Promise<void>;

  /** Form E. */
  executeEffect(operation: ConnectorOperation): Promise<Result<Receipt>>;

  /** After a crash or a lost reply. Only `none` may be retried. */
  whatLanded(operation: ConnectorOperation): Promise<Landed>;
  /** Observes the target for a completion claim. The caller compares and judges. */
  verify(check: Check): Promise<Result<Json>>;
  /** Rolls back every open lease. */
  close(): Promise<void>;
}
