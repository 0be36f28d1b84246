/** Runs a task with no overlap. Any number of requests during a run lead to one more run. */
export class SerialTask {
  #running: Promise<void> | undefined;
  #requested = false;

  constructor(
    private readonly task: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves when no run is left to do. Undefined if there is none now. */
  get running(): Promise<void> | undefined {
    return this.#running;
  }

  request(): void {
    this.#requested = true;
    this.#running ??= this.#loop();
  }

  async #loop(): Promise<void> {
    while (this.#requested) {
      this.#requested = false;
      await this.task().catch(this.onError);
    }
    this.#running = undefined;
  }
}
