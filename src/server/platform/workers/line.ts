import { Semaphore } from 'async-mutex';
import { Busy } from '../problem.ts';

/** Lets so many work at once and so many more wait, in their order of arrival. The rest are refused. */
export class Line {
  readonly #places: Semaphore;
  #room: number;

  constructor(
    atOnce: number,
    private readonly mostWaiting: number,
    private readonly what: string,
  ) {
    this.#places = new Semaphore(atOnce);
    this.#room = atOnce + mostWaiting;
  }

  async join<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#room === 0) throw new Busy(`The limit of ${this.mostWaiting} waiting ${this.what} is reached.`);
    this.#room--;
    try {
      return await this.#places.runExclusive(work);
    } finally {
      this.#room++;
    }
  }
}
