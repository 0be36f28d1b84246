import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import type { Outage } from '#generated/api.ts';
import { outageOf } from './outage.ts';
import { writeSetting } from './settings.ts';
import type { Store } from './store.ts';
import type { Database } from './tables.ts';

const PATIENCE_MS = 3000;
const TRUSTED_FOR_MS = 1000;
/** More than an ordinary command needs, since a full disk may still have room for a few bytes. */
const ROOM_BYTES = 256 * 1024;

/** Knows whether the store can be written, by writing to it. */
export class Readiness {
  #probing: Promise<Outage | undefined> | undefined;
  #provenAt = -Infinity;
  /** From a failed write until a probe has found room. */
  #inDoubt = false;
  #reported: Outage | undefined;

  constructor(
    private readonly store: Store,
    private readonly log: FastifyBaseLogger,
  ) {
    store.onFailure((error) => {
      if (outageOf(error)) this.#inDoubt = true;
    });
  }

  /** What keeps the store from being written now, if anything does. */
  async outage(): Promise<Outage | undefined> {
    if (!this.#inDoubt && performance.now() - this.#provenAt < TRUSTED_FOR_MS) return undefined;
    return Promise.race([this.#probe(), setTimeout(PATIENCE_MS, 'locked' as const, { ref: false })]);
  }

  /** Work that was begun in an outage might find no room for its record. This costs nothing while all is well. */
  async allowsWork(): Promise<boolean> {
    return !this.#inDoubt || (await this.#probe()) === undefined;
  }

  #probe(): Promise<Outage | undefined> {
    return (this.#probing ??= this.#tryWriting().finally(() => (this.#probing = undefined)));
  }

  async #tryWriting(): Promise<Outage | undefined> {
    try {
      let soughtRoom = false;
      const write = async (db: Database): Promise<void> => {
        soughtRoom = this.#inDoubt;
        // Random, because PostgreSQL compresses a value, and SQLite skips a page that has not changed.
        if (soughtRoom) await writeSetting(db, 'probe', randomBytes(ROOM_BYTES / 2).toString('hex'));
        await writeSetting(db, 'probe', randomBytes(8).toString('hex'));
      };
      // A long queue of commands is no outage.
      await this.store.write(write, { isUrgent: true });
      if (soughtRoom) this.#inDoubt = false;
      if (this.#inDoubt) return await this.#tryWriting();
      if (this.#reported) this.log.warn('the store can be written again');
      this.#provenAt = performance.now();
      return (this.#reported = undefined);
    } catch (err) {
      const outage = outageOf(err) ?? 'failing';
      if (outage !== this.#reported) this.log.error({ err, outage }, 'the store cannot be written');
      this.#inDoubt = true;
      return (this.#reported = outage);
    }
  }
}
