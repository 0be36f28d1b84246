import { randomUUID } from 'node:crypto';
import type { Effect } from '#core/writes/effect.ts';
import type { ConnectorOperation, Lease, Receipt } from '../connector.ts';
import { Refused } from '../result.ts';
import type { Session } from './session.ts';

export interface HeldWrite {
  session: Session;
  operation: ConnectorOperation;
  applied?: Receipt & { effect: Effect };
  verified?: Receipt;
}

const ended = (): Refused =>
  new Refused('lease_ended', 'The lease has timed out or ended, and its changes were rolled back.');

/** Open transactions, each of which rolls itself back when its time is up. */
export class Leases {
  readonly #held = new Map<string, { write: HeldWrite; timer: NodeJS.Timeout }>();

  hold(write: HeldWrite, durationMs: number): Lease {
    const id = randomUUID();
    this.#held.set(id, { write, timer: setTimeout(() => void this.end(id), durationMs) });
    return { id, expires_at: new Date(Date.now() + durationMs).toISOString() };
  }

  /** Works under a lease. A refusal ends it. */
  async use<T>(id: string, work: (write: HeldWrite) => Promise<T>): Promise<T> {
    const held = this.#held.get(id);
    if (!held) throw ended();
    try {
      return await work(held.write);
    } catch (error) {
      const wasCutOff = !this.#held.has(id);
      await this.end(id);
      throw wasCutOff ? ended() : error;
    }
  }

  /** Hands the transaction over for good, so that no timer or rollback can cut into its commit. */
  take(id: string): HeldWrite {
    const held = this.#held.get(id);
    if (!held) throw ended();
    clearTimeout(held.timer);
    this.#held.delete(id);
    return held.write;
  }

  async end(id: string): Promise<void> {
    if (this.#held.has(id)) await this.take(id).session.transaction.close();
  }

  async endAll(): Promise<void> {
    await Promise.all([...this.#held.keys()].map((id) => this.end(id)));
  }
}
