import type { Json } from '../core/json.ts';
import type {
  ConnectorCapability,
  WritePacket,
  WritePacketChange,
  WritePacketCondition,
  WritePacketStep,
} from '../generated/api.ts';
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
}

export interface RowQuery {
  table: string;
  where: WritePacketCondition[];
  /** Without this, every column. */
  columns?: string[];
}

export type Query = RowQuery | { path: string };

export interface Check {
  check_type: 'state_readback' | 'endpoint_health';
  query: Query;
}

export type Reach = { status: 'direct' } | { status: 'unreachable'; reason: string };

/** What a write really did, one entry a step. */
export interface Receipt {
  changes: WritePacketChange[];
}

export interface Lease {
  id: string;
  expires_at: string;
}

export type Landed =
  ({ answer: 'all' } & Receipt) | { answer: 'none' | 'partial' | 'unknown'; reason: string };

/** The way to one real system. No method throws for a fault of that system: it returns a refusal. */
export interface Connector {
  readonly capability: ConnectorCapability;
  probe(): Promise<Reach>;
  read(query: Query): Promise<Result<Json>>;
  /** What the steps would do now. It changes nothing. */
  dryRun(steps: readonly WritePacketStep[]): Promise<Result<Receipt>>;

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
