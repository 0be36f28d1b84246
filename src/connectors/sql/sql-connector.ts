import type { Json } from '#core/json/json.ts';
import { limitsOf, type ConnectorLimits } from '#core/writes/connector-limits.ts';
import { groupBy, pick, rowId, type RowKey } from '#core/writes/rows.ts';
import type { StoredEffect } from '#core/writes/stored-effect.ts';
import type { ConnectorCapability, ConnectorTable, WritePacketRow, WritePacketStep } from '#generated/api.ts';
import { capabilityRows } from '../capability.ts';
import type {
  Check,
  Connector,
  ConnectorOperation,
  Landed,
  Lease,
  Query,
  Reach,
  Receipt,
  Uses,
} from '../connector.ts';
import { attempt, mayPass, Refused, requireGrant, TargetBusy, unsupported, type Result } from '../result.ts';
import type { Secrets } from '../secrets.ts';
import type { Driver, Transaction, TransactionOptions } from './driver.ts';
import { dryRun } from './dry-run.ts';
import { judgeLanded } from './landed.ts';
import { Leases } from './leases.ts';
import { readRows, readSql, usesOfRead, usesOfWrite } from './reads.ts';
import { Overtaken } from './refusals.ts';
import { applyPacket, confirmRows, restoredEffect, tableOf } from './run-packet.ts';
import { describeSchema, findProblems, markMasked } from './schema.ts';
import { Session } from './session.ts';
import type { SqlSettings } from './settings.ts';
import { beginInTurn } from './turns.ts';

type Purpose = Pick<TransactionOptions, 'purpose' | 'writeId'>;

const READ: Purpose = { purpose: 'read' };
const MOST_TRIES = 3;
/** Whoever could write to these could grant any write. */
const OUR_OWN_TABLES = ['write_grants', 'gate_packets'];

/** Tries again while others change the same rows first. Nothing of such a try was kept. */
async function despiteOthers<T>(work: () => Promise<T>, tries = MOST_TRIES): Promise<T> {
  return work().catch((error: unknown) => {
    if (error instanceof Overtaken && tries > 1) return despiteOthers(work, tries - 1);
    throw error;
  });
}

async function commit(
  transaction: Transaction,
  operation: ConnectorOperation,
  receipt: Receipt,
): Promise<Receipt> {
  await operation.passPointOfNoReturn?.(
    { ...receipt, identity: await transaction.whereAmI() },
    await transaction.identify?.(),
  );
  await transaction.commit().catch((error: unknown) => {
    // That point is passed once an attempt, so another try is the caller's to make.
    throw error instanceof Overtaken ? new TargetBusy(error.message) : error;
  });
  return receipt;
}

export class SqlConnector implements Connector {
  readonly capability: ConnectorCapability;
  readonly #leases = new Leases();
  readonly #limits: ConnectorLimits;

  constructor(
    private readonly settings: SqlSettings,
    private readonly driver: Driver,
    private readonly secrets: Secrets,
  ) {
    this.#limits = limitsOf(settings);
    const limits = {
      timeout_ms: this.#limits.timeout_ms,
      ...(settings.tables && { targets: settings.tables }),
    };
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
    const result = await this.#inTransaction(READ, ({ catalog }) => findProblems(catalog, this.settings));
    if (!result.ok) return { status: 'unreachable', reason: result.refusal.reason };
    return { status: 'direct', ...(result.value.length > 0 && { problems: result.value }) };
  }

  identify(): Promise<Result<string>> {
    return this.#inTransaction(READ, (transaction) => transaction.whereAmI());
  }

  schema(): Promise<Result<ConnectorTable[]>> {
    return this.#inTransaction(READ, ({ catalog }) => describeSchema(catalog, this.settings));
  }

  grants(): Promise<Result<Map<string, string[]>>> {
    return this.#inTransaction(
      READ,
      (transaction) => transaction.missingGrants?.() ?? new Map<string, string[]>(),
    );
  }

  inspect(subject: Query | readonly WritePacketStep[]): Promise<Result<Uses>> {
    if ('path' in subject || 'tool' in subject)
      return unsupported('A SQL connector reads tables, not paths.');
    return this.#inTransaction(READ, async (transaction) =>
      'length' in subject
        ? usesOfWrite(await new Session(transaction, this.settings).inspect(subject))
        : usesOfRead(transaction, subject, this.settings.functions ?? []),
    );
  }

  read(query: Query): Promise<Result<Json>> {
    if ('path' in query || 'tool' in query) return unsupported('A SQL connector reads tables, not paths.');
    return this.#inTransaction(READ, (transaction) =>
      'sql' in query
        ? readSql(transaction, query, this.settings.functions ?? [])
        : readRows(transaction, query),
    );
  }

  findRows(wanted: readonly RowKey[]): Promise<Result<Map<string, WritePacketRow>>> {
    return this.#inTransaction(READ, async (transaction) => {
      const found = new Map<string, WritePacketRow>();
      for (const group of groupBy(wanted, ({ table }) => table).values()) {
        const table = tableOf(transaction, group[0] as RowKey);
        for (const row of await transaction.find(
          'after',
          table,
          table.key,
          group.map(({ key }) => key),
        ))
          found.set(rowId({ table: table.name, key: pick(row, table.key) }), row);
      }
      return found;
    });
  }

  dryRun(steps: readonly WritePacketStep[], restores?: StoredEffect): Promise<Result<Receipt>> {
    return this.#inTransaction({ purpose: 'write' }, async (transaction) => ({
      identity: await transaction.whereAmI(),
      ...(await dryRun(new Session(transaction, this.settings, restoredEffect(steps, restores)), steps)),
    }));
  }

  writeCollapsed(operation: ConnectorOperation): Promise<Result<Receipt>> {
    return this.#inTransaction({ purpose: 'write', writeId: operation.id }, async (transaction) => {
      requireGrant(operation, this.settings.name, 'A');
      const restores = restoredEffect(operation.packet.steps, operation.restores);
      const receipt = await applyPacket(new Session(transaction, this.settings, restores), operation);
      return commit(transaction, operation, receipt);
    });
  }

  beginLeasedWrite(operation: ConnectorOperation): Promise<Result<Lease>> {
    return attempt(this.secrets.scrubFault, async () => {
      requireGrant(operation, this.settings.name, 'B');
      const restores = restoredEffect(operation.packet.steps, operation.restores);
      const transaction = await this.#begin({ purpose: 'write', writeId: operation.id });
      return this.#leases.hold(
        { session: new Session(transaction, this.settings, restores), operation },
        this.#limits.timeout_ms,
      );
    });
  }

  applyUnderLease({ id }: Lease): Promise<Result<Receipt>> {
    return attempt(this.secrets.scrubFault, () =>
      this.#leases.use(
        id,
        async (write) => (write.applied ??= await applyPacket(write.session, write.operation)),
      ),
    );
  }

  verifyUnderLease({ id }: Lease): Promise<Result<Receipt>> {
    return attempt(this.secrets.scrubFault, () =>
      this.#leases.use(id, async (write) => {
        if (!write.applied) throw new Refused('rejected', 'Nothing has been applied under this lease.');
        await confirmRows(write.session, write.applied.effect);
        return (write.verified = write.applied);
      }),
    );
  }

  commitLease({ id }: Lease): Promise<Result<Receipt>> {
    return attempt(this.secrets.scrubFault, async () => {
      const { session, operation, verified } = this.#leases.take(id);
      try {
        if (!verified) throw new Refused('rejected', 'A lease commits only what it has verified.');
        return await commit(session.transaction, operation, verified);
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

  async whatLanded(operation: ConnectorOperation): Promise<Landed> {
    const result = await this.#inTransaction({ purpose: 'settle', writeId: operation.id }, (transaction) =>
      judgeLanded(transaction, operation),
    );
    if (result.ok) return result.value;
    return {
      answer: 'unknown',
      reason: result.refusal.reason,
      ...(mayPass(result.refusal) && { askAgain: true }),
    };
  }

  verify({ check_type, query }: Check): Promise<Result<Json>> {
    return check_type === 'state_readback'
      ? this.read(query)
      : unsupported('A SQL connector has no endpoints.');
  }

  close(): Promise<void> {
    return this.#leases.endAll();
  }

  async #begin(purpose: Purpose): Promise<Transaction> {
    const transaction = await beginInTurn(this.settings.name, this.driver, {
      ...purpose,
      limits: this.#limits,
      tables: this.settings.tables,
    });
    markMasked(transaction.catalog, this.settings);
    const names = transaction.catalog.tables.map(({ name }) => name.split('.').at(-1));
    if (!OUR_OWN_TABLES.every((name) => names.includes(name))) return transaction;
    await transaction.close();
    throw new Refused('out_of_scope', "This is Countersign's own database, which no connector may touch.");
  }

  #inTransaction<T>(
    purpose: Purpose,
    work: (transaction: Transaction) => T | Promise<T>,
  ): Promise<Result<T>> {
    return attempt(this.secrets.scrubFault, () =>
      despiteOthers(async () => {
        const transaction = await this.#begin(purpose);
        try {
          return await work(transaction);
        } finally {
          await transaction.close();
        }
      }),
    );
  }
}
