import { randomUUID } from 'node:crypto';
import type { Json } from '../../core/json.ts';
import type { ConnectorCapability, WritePacketChange, WritePacketStep } from '../../generated/api.ts';
import { capabilityRows, DEFAULT_TIMEOUT_MS } from '../capability.ts';
import type {
  Check,
  Connector,
  ConnectorOperation,
  Landed,
  Lease,
  Query,
  Reach,
  Receipt,
} from '../connector.ts';
import { attempt, Refused, requireGrant, unsupported, type Result } from '../result.ts';
import type { Secrets } from '../secrets.ts';
import type { Driver } from './driver.ts';
import { Leases } from './leases.ts';
import { applyPacket, confirmRows, judgeLanded } from './packets.ts';
import { Session } from './session.ts';

export interface SqlSettings {
  name: string;
  /** The only tables that it may read or change. Without this, any. */
  tables?: string[];
  /** For one statement, and for a whole lease. */
  timeout_ms?: number;
}

export class SqlConnector implements Connector {
  readonly capability: ConnectorCapability;
  readonly #leases = new Leases();
  readonly #timeoutMs: number;

  constructor(
    private readonly settings: SqlSettings,
    private readonly driver: Driver,
    private readonly secrets: Secrets,
  ) {
    this.#timeoutMs = settings.timeout_ms ?? DEFAULT_TIMEOUT_MS;
    const limits = { timeout_ms: this.#timeoutMs, ...(settings.tables && { targets: settings.tables }) };
    this.capability = {
      schema_version: 1,
      connector: settings.name,
      operations: [
        ...capabilityRows('read', ['read', 'verify'], { ...limits, evidence: ['rows'] }),
        ...capabilityRows('transactional', ['insert', 'update', 'delete'], {
          ...limits,
          evidence: ['rows', 'counts'],
        }),
      ],
    };
  }

  async probe(): Promise<Reach> {
    const result = await this.#inTransaction(undefined, () => Promise.resolve());
    return result.ok ? { status: 'direct' } : { status: 'unreachable', reason: result.refusal.reason };
  }

  read(query: Query): Promise<Result<Json>> {
    if (!('table' in query)) return unsupported('A SQL connector reads tables, not paths.');
    return this.#inTransaction(undefined, (session) => session.read(query));
  }

  dryRun(steps: readonly WritePacketStep[]): Promise<Result<Receipt>> {
    return this.#inTransaction(randomUUID(), async (session) => {
      const changes: WritePacketChange[] = [];
      for (const step of steps) changes.push(await session.apply(step));
      return { changes };
    });
  }

  writeCollapsed(operation: ConnectorOperation): Promise<Result<Receipt>> {
    return this.#inTransaction(operation.id, async (session) => {
      requireGrant(operation, this.settings.name, 'A');
      const receipt = await applyPacket(session, operation.packet);
      await session.transaction.commit();
      return receipt;
    });
  }

  beginLeasedWrite(operation: ConnectorOperation): Promise<Result<Lease>> {
    return attempt(this.secrets.scrub, async () => {
      requireGrant(operation, this.settings.name, 'B');
      const session = await this.#begin(operation.id);
      return this.#leases.hold({ session, packet: operation.packet }, this.#timeoutMs);
    });
  }

  applyUnderLease({ id }: Lease): Promise<Result<Receipt>> {
    return attempt(this.secrets.scrub, () =>
      this.#leases.use(
        id,
        async (write) => (write.applied ??= await applyPacket(write.session, write.packet)),
      ),
    );
  }

  verifyUnderLease({ id }: Lease): Promise<Result<Receipt>> {
    return attempt(this.secrets.scrub, () =>
      this.#leases.use(id, async (write) => {
        if (!write.applied) throw new Refused('rejected', 'Nothing has been applied under this lease.');
        await confirmRows(write.session, write.packet, write.applied);
        return (write.verified = write.applied);
      }),
    );
  }

  commitLease({ id }: Lease): Promise<Result<Receipt>> {
    return attempt(this.secrets.scrub, async () => {
      const { session, verified } = this.#leases.take(id);
      try {
        if (!verified) throw new Refused('rejected', 'A lease commits only what it has verified.');
        await session.transaction.commit();
        return verified;
      } finally {
        await session.transaction.close();
      }
    });
  }

  rollbackLease({ id }: Lease): Promise<void> {
    return this.#leases.end(id);
  }

  executeEffect(): Promise<Result<Receipt>> {
    return unsupported('A SQL connector writes only inside a transaction.');
  }

  async whatLanded({ id, packet }: ConnectorOperation): Promise<Landed> {
    const result = await this.#inTransaction(id, (session) => judgeLanded(session, packet));
    return result.ok ? result.value : { answer: 'unknown', reason: result.refusal.reason };
  }

  verify({ check_type, query }: Check): Promise<Result<Json>> {
    return check_type === 'state_readback'
      ? this.read(query)
      : unsupported('A SQL connector has no endpoints.');
  }

  close(): Promise<void> {
    return this.#leases.endAll();
  }

  async #begin(writeId: string | undefined): Promise<Session> {
    return new Session(await this.driver({ timeoutMs: this.#timeoutMs, writeId }), this.settings.tables);
  }

  #inTransaction<T>(writeId: string | undefined, work: (session: Session) => Promise<T>): Promise<Result<T>> {
    return attempt(this.secrets.scrub, async () => {
      const session = await this.#begin(writeId);
      return work(session).finally(() => session.transaction.close());
    });
  }
}
