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
} from '#connectors/connector.ts';
import { mapInParts } from '#connectors/map-in-parts.ts';
import { attempt, Refused, requireGrant, TargetBusy, unsupported, type Result } from '#connectors/result.ts';
import { MaskedColumns, type Marks } from '#connectors/sql/masked-columns.ts';
import { otherUse } from '#connectors/sql/mentions.ts';
import type { ExpectedRow } from '#core/claims/read-back.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Json } from '#core/json/json.ts';
import { isMasked, maskedIn } from '#core/writes/masked.ts';
import { hashPacket } from '#core/writes/packet.ts';
import { pick, rowId, type RowKey } from '#core/writes/rows.ts';
import type { StoredEffect } from '#core/writes/stored-effect.ts';
import type {
  ConnectorCapability,
  ConnectorTable,
  MaskClass,
  WritePacketRow,
  WritePacketStep,
} from '#generated/api.ts';
import { allowedUses, type AllowedUses } from './allowed-uses.ts';
import { handlesInRows, mapCells, RowMasker, unmaskEffect, withValues } from './mask-rows.ts';
import { swapHandles, type Subject } from './swap-handles.ts';
import { newSalt, Vault, type Hide } from './vault.ts';

interface Masking {
  marks: Marks;
  /** The classes that the caller may see. */
  seen: readonly MaskClass[];
  vault: Vault;
  /** The identifiers that people wrote on the case, by their handles. */
  caseHandles: () => Promise<ReadonlyMap<string, string>>;
}

interface Checked extends AllowedUses {
  uses: Uses;
  /** What each handle in `used` stands for. */
  values: Map<string, string>;
}

function valueOf<Value>(result: Result<Value> | undefined): Value {
  if (result?.ok) return result.value;
  if (!result) throw new Refused('unsupported', 'This kind of connector cannot mask columns.');
  throw result.refusal.busy
    ? new TargetBusy(result.refusal.reason)
    : new Refused(result.refusal.code, result.refusal.reason, result.refusal.drift);
}

/** The inner connector has taken its secrets out already. */
const asResult = <Value>(work: () => Promise<Value>): Promise<Result<Value>> => attempt((text) => text, work);

/**
 * Stands between the server and a database that has masked columns. No masked value gets past it, so packets, cards,
 * claims and errors hold only handles, and none of them has to be filtered for its reader.
 */
export class MaskedConnector implements Connector {
  readonly capability: ConnectorCapability;
  #columns: Promise<MaskedColumns> | undefined;
  /** What is inspected is usually read or rehearsed next. */
  #last: { subject: Subject; checked: Promise<Checked> } | undefined;
  /** What the write reported at its point of no return. Each attempt has a connector of its own. */
  #receipt: Receipt = { changes: [] };

  constructor(
    private readonly inner: Connector,
    private readonly masking: Masking,
  ) {
    this.capability = inner.capability;
  }

  probe(): Promise<Reach> {
    return this.inner.probe();
  }

  identify(): Promise<Result<string>> {
    return asResult(async () => valueOf(await this.inner.identify?.()));
  }

  schema(): Promise<Result<ConnectorTable[]>> {
    return asResult(async () => (await this.#maskedColumns()).described());
  }

  inspect(subject: Subject): Promise<Result<Uses>> {
    return asResult(async () => (await this.#checked(subject)).uses);
  }

  read(query: Query): Promise<Result<Json>> {
    return asResult(async () => {
      const { shown, values } = await this.#checked(query);
      const own = swapHandles(query, (text) => values.get(text));
      const rows = await this.#ask(this.inner.read(own));
      return this.masking.vault.hiding((hide) =>
        (rows as WritePacketRow[]).map((row) =>
          mapCells(row, (value, name) => {
            // The second column of a name has its place added.
            const dataClass =
              shown.get(name.toLowerCase()) ?? shown.get(name.toLowerCase().replace(/:\d+$/, ''));
            return dataClass ? hide(dataClass, value) : value;
          }),
        ),
      );
    });
  }

  verify(check: Check): Promise<Result<Json>> {
    return check.check_type === 'state_readback' ? this.read(check.query) : this.inner.verify(check);
  }

  /** A value that is as expected comes back as it was expected, under whatever masks that was stored. */
  findRows(wanted: readonly (RowKey & Partial<ExpectedRow>)[]): Promise<Result<Map<string, WritePacketRow>>> {
    return asResult(async () => {
      const values = await this.masking.vault.open(
        handlesInRows(wanted.flatMap(({ key, state }) => [key, state ?? {}])),
      );
      const trueKey = ({ table, key }: RowKey): RowKey => ({ table, key: withValues(key, values) });
      const found = await this.#ask(this.inner.findRows?.(wanted.map(trueKey)));
      return this.#masked(async (masker) => {
        const pairs = await mapInParts(wanted, (row): [string, WritePacketRow][] => {
          const now = found.get(rowId(trueKey(row)));
          const stated = row.state ?? row.key;
          const expected = withValues(stated, values);
          const others = Object.keys(stated).filter((column) => now?.[column] !== expected[column]);
          return now ? [[rowId(row), { ...stated, ...masker.forRowOf(row.table)(pick(now, others)) }]] : [];
        });
        return new Map(pairs.flat());
      });
    });
  }

  dryRun(steps: readonly WritePacketStep[], restores?: StoredEffect): Promise<Result<Receipt>> {
    return asResult(async () => {
      const { used, values } = await this.#checked(steps);
      const own = await this.#withValues(steps, values, restores);
      const found = await this.#ask(this.inner.dryRun(own.steps, own.restores));
      return this.#masked(async (masker, hide) => {
        const { changes, effect } = await masker.receipt(found, steps);
        const ofCase = [...used].filter(([handle]) => !isMasked(handle));
        const handles = Object.fromEntries(
          ofCase.map(([handle, dataClass]) => [handle, hide(dataClass, values.get(handle) ?? '')]),
        );
        const revert_leaves = effect?.revert_leaves.map((gap) => masker.gap(gap)) ?? [];
        return {
          changes,
          identity: found.identity,
          effect: effect && { ...effect, revert_leaves, ...(ofCase.length > 0 && { handles }) },
        };
      });
    });
  }

  writeCollapsed(operation: ConnectorOperation): Promise<Result<Receipt>> {
    return this.#receiptOf(async () => this.inner.writeCollapsed(await this.#unmasked(operation)));
  }

  beginLeasedWrite(operation: ConnectorOperation): Promise<Result<Lease>> {
    return asResult(async () => this.#ask(this.inner.beginLeasedWrite(await this.#unmasked(operation))));
  }

  applyUnderLease(lease: Lease): Promise<Result<Receipt>> {
    return this.#receiptOf(() => this.inner.applyUnderLease(lease));
  }

  verifyUnderLease(lease: Lease): Promise<Result<Receipt>> {
    return this.#receiptOf(() => this.inner.verifyUnderLease(lease));
  }

  commitLease(lease: Lease): Promise<Result<Receipt>> {
    return this.#receiptOf(() => this.inner.commitLease(lease));
  }

  rollbackLease(lease: Lease): Promise<void> {
    return this.inner.rollbackLease(lease);
  }

  executeEffect(): Promise<Result<Receipt>> {
    return unsupported('A connector with masked columns writes only inside a transaction.');
  }

  async whatLanded(operation: ConnectorOperation): Promise<Landed> {
    const result = await asResult(async (): Promise<Landed> => {
      const landed = await this.inner.whatLanded(await this.#unmasked(operation));
      if (landed.answer === 'all') return { answer: 'all', changes: operation.packet.changes };
      // Rows are named with their keys in brackets.
      return landed.reason.includes('(')
        ? this.#masked((masker) => ({ ...landed, reason: masker.words(landed.reason) }))
        : landed;
    });
    return result.ok ? result.value : { answer: 'unknown', reason: result.refusal.reason, askAgain: true };
  }

  close(): Promise<void> {
    return this.inner.close();
  }

  #maskedColumns(): Promise<MaskedColumns> {
    const read = async (): Promise<MaskedColumns> => {
      const columns = new MaskedColumns(valueOf(await this.inner.schema?.()), this.masking.marks);
      // A column that was renamed would otherwise show its values.
      for (const mark of columns.missing)
        throw new Refused(
          'not_allowed',
          `${mark} is masked, and there is no such column. An admin must correct the connector.`,
        );
      return columns;
    };
    return (this.#columns ??= read());
  }

  async #masked<Value>(work: (masker: RowMasker, hide: Hide) => Value | Promise<Value>): Promise<Value> {
    const columns = await this.#maskedColumns();
    return this.masking.vault.hiding((hide) => work(new RowMasker(columns, hide), hide));
  }

  /** The inner connector's answer to a call that held true values, or its refusal without them. */
  async #ask<Value>(call: Promise<Result<Value>> | undefined): Promise<Value> {
    const result = await call;
    if (!result || result.ok || result.refusal.code === 'outcome_unknown') return valueOf(result);
    return valueOf<Value>({
      ok: false,
      refusal: await this.#masked((masker) => masker.refusal(result.refusal)),
    });
  }

  /** A receipt is masked once, before the commit, since nothing may fail after that. */
  #receiptOf(call: () => Promise<Result<Receipt>>): Promise<Result<Receipt>> {
    return asResult(async () => {
      await this.#ask(call());
      return this.#receipt;
    });
  }

  #checked(subject: Subject): Promise<Checked> {
    if (this.#last?.subject !== subject) this.#last = { subject, checked: this.#check(subject) };
    return this.#last.checked;
  }

  /** Throws unless a read or some steps use masked columns and handles only as they may. */
  async #check(subject: Subject): Promise<Checked> {
    const { seen, vault, caseHandles } = this.masking;
    const ofCase = await caseHandles();
    // The grammar is shown a mark that nobody could have guessed in each place, and so tells what that very place is.
    const marks = new Map<string, string>();
    const marked = swapHandles(subject, (text) => {
      const mark = isMasked(text) || ofCase.has(text) ? newSalt() : undefined;
      if (mark) marks.set(mark, text);
      return mark;
    });
    const stored = await vault.open(marks.values());
    const unknown = [...marks.values()].find((handle) => isMasked(handle) && !stored.has(handle));
    if (unknown) throw new Refused('not_allowed', `${unknown} is not a handle of this connector.`);

    const { mentions = [otherUse('*')], ...uses } = valueOf(await this.inner.inspect?.(marked));
    const allowed = allowedUses({
      mentions,
      classes: (await this.#maskedColumns()).byName(uses.tables),
      seen,
      handles: new Map(
        [...marks].map(([mark, handle]) => [mark, { handle, dataClass: stored.get(handle)?.data_class }]),
      ),
    });
    const values = [...allowed.used.keys()].map(
      (handle) => [handle, stored.get(handle)?.value ?? ofCase.get(handle) ?? ''] as const,
    );
    return { ...allowed, uses, values: new Map(values) };
  }

  async #withValues(
    steps: readonly WritePacketStep[],
    values: ReadonlyMap<string, string>,
    masked?: StoredEffect,
  ): Promise<{ steps: WritePacketStep[]; restores?: StoredEffect }> {
    const restores = masked && (await unmaskEffect(masked, this.masking.vault));
    const own = swapHandles(steps, (text) => values.get(text)).map((step) =>
      step.kind === 'restore' && restores && step.effect_hash === hashJson(masked.effect)
        ? { ...step, effect_hash: hashJson(restores.effect) }
        : step,
    );
    return { steps: own, restores };
  }

  /** The same write with true values, under a grant of its own, if the masked one is what was granted. */
  async #unmasked(operation: ConnectorOperation): Promise<ConnectorOperation> {
    const { packet, pages = [], grant, passPointOfNoReturn } = operation;
    requireGrant(operation, packet.shape.connector, packet.shape.form);
    // Read now, so that it needs no connection while the write holds one.
    await this.#maskedColumns();
    const standsFor = (text: string): string => packet.effect?.handles?.[text] ?? text;
    const named = [...maskedIn(JSON.stringify(packet.steps)), ...Object.keys(packet.effect?.handles ?? {})];
    const stored = await this.masking.vault.open(named.map(standsFor));
    const values = new Map(
      named.flatMap((handle) => {
        const found = stored.get(standsFor(handle));
        return found ? [[handle, found.value] as const] : [];
      }),
    );

    const { steps, restores } = await this.#withValues(packet.steps, values, operation.restores);
    const shown = packet.effect && (await unmaskEffect({ effect: packet.effect, pages }, this.masking.vault));
    const own = { ...packet, steps, ...(shown && { effect: shown.effect }) };
    return {
      ...operation,
      packet: own,
      pages: shown?.pages,
      restores,
      grant: { ...grant, packet_hash: hashPacket(own) },
      passPointOfNoReturn: async (receipt, transactionId) => {
        this.#receipt = await this.#masked((masker) => masker.receipt(receipt, steps));
        await passPointOfNoReturn?.({ ...this.#receipt, identity: receipt.identity }, transactionId);
      },
    };
  }
}
