import type { Problem } from '#generated/api.ts';
import { isObject } from '../json/json.ts';

/** The server's refusal, as the console and the SDK both throw it. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly problem: Problem;

  /** `body` may be anything, since a proxy in between answers in its own way. */
  constructor(
    readonly status: number,
    body: unknown,
    /** The `Retry-After` header. */
    readonly retryAfter?: string | null,
  ) {
    const stated = isObject(body) ? (body as Partial<Problem>) : {};
    const detail = stated.detail ?? `The server answered with status ${status}.`;
    super(detail);
    this.problem = {
      type: 'about:blank',
      title: 'Error',
      code: 'unexpected_response',
      ...stated,
      status,
      detail,
    };
  }

  get code(): string {
    return this.problem.code;
  }
}

/** Whether the same request, under the same key, may succeed later. */
export function isTransient(status: number): boolean {
  return status === 429 || status >= 500;
}
