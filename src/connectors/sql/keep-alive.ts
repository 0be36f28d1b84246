/** A database ends a transaction of ours that has been silent for this long, so a paused server keeps no lock. */
export const SILENCE_MS = 5000;

const PING_MS = 1000;
const IDLES_FOR_TIMEOUTS = 3;

/** Tells the database, between statements, that this server still runs. It gives up on a transaction that only idles. */
export class KeepAlive {
  readonly #timer: NodeJS.Timeout;
  #working = 0;
  #workedAt = performance.now();
  #pinging: Promise<unknown> | undefined;

  constructor(ping: () => Promise<unknown>, timeoutMs: number) {
    const done = (): void => (this.#pinging = undefined);
    this.#timer = setInterval(() => {
      const isWanted = performance.now() - this.#workedAt < timeoutMs * IDLES_FOR_TIMEOUTS;
      if (this.#working === 0 && isWanted) this.#pinging ??= ping().then(done, done);
    }, PING_MS).unref();
  }

  async during<T>(work: () => Promise<T>): Promise<T> {
    this.#working += 1;
    try {
      await this.#pinging;
      return await work();
    } finally {
      this.#working -= 1;
      this.#workedAt = performance.now();
    }
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#pinging;
  }
}
