import type { Problem } from '../problem.ts';

/**
 * Work whose cost grows with its input. List it in `server/worker.ts`. It may run on another thread, so it takes
 * and gives only what can be cloned, and has no store.
 */
export class Task<Input, Result> {
  constructor(
    readonly name: string,
    readonly run: (input: Input) => Result | Promise<Result>,
  ) {}
}

export interface Order {
  name: string;
  input: unknown;
  size: number;
}

/** A thrown error loses its class between threads, so a refusal is returned. */
export type Outcome = { result: unknown } | { refusal: ConstructorParameters<typeof Problem> };
