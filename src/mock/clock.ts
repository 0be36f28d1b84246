import type { Clock } from '#server/platform/context.ts';

/** Runs at the usual pace, from wherever it is put. */
export class MovableClock implements Clock {
  #offsetMs = 0;

  now(): Date {
    return new Date(Date.now() + this.#offsetMs);
  }

  moveTo(epochMs: number): void {
    this.#offsetMs = epochMs - Date.now();
  }

  advance(seconds: number): void {
    this.#offsetMs += seconds * 1000;
  }
}
