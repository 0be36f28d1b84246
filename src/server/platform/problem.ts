import { STATUS_CODES } from 'node:http';
import { formatBytes } from '#core/service/limits.ts';
import { RefusedJson } from '#core/json/strict-json.ts';
import { pinpointViolation } from '#core/text/violation.ts';
import type { Problem as ProblemBody, Violation } from '#generated/api.ts';

type Extras = Omit<ProblemBody, 'type' | 'title' | 'status' | 'code' | 'detail'>;

export const MOST_VIOLATIONS = 50;

/** A refusal. Thrown inside a command, it undoes all that the command did. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly extras: Extras = {},
  ) {
    super(detail);
  }

  toBody(): ProblemBody {
    const { status, code, message: detail } = this;
    return {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? 'Error',
      status,
      code,
      detail,
      ...this.extras,
    };
  }
}

/** There is no room for this request now, and nothing was done. */
export class Busy extends Problem {
  readonly retryAfterS = 2;

  constructor(cause: string) {
    super(429, 'busy', `${cause} Try again in a moment.`);
  }
}

/** Undefined for an error that is a failure, and not a refusal. */
export function refusalIn(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  if (!(error instanceof RefusedJson)) return undefined;
  const errors = [{ pointer: error.pointer, rule: error.fault, message: error.message }];
  return new Problem(400, 'invalid_json', error.message, { errors });
}

export function bodyTooLarge(limit: number): Problem {
  return new Problem(413, 'body_too_large', `The body is larger than the limit of ${formatBytes(limit)}.`);
}

export function notFound(what: string, id: string): never {
  throw new Problem(404, 'not_found', `There is no ${what} ${id}.`);
}

export function conflict(code: string, detail: string): never {
  throw new Problem(409, code, detail);
}

export function invalid(violations: Violation[], status = 400, code = 'invalid_request'): never {
  const detail = `${violations.slice(0, 3).map(pinpointViolation).join('; ')}.`;
  throw new Problem(status, code, detail, { errors: violations.slice(0, MOST_VIOLATIONS) });
}

/** Refuses the request if there are any violations. */
export function refuseInvalid(violations: Violation[], status?: number, code?: string): void {
  if (violations.length > 0) invalid(violations, status, code);
}

/** Refuses one field for a reason that the schema could not know. */
export function badField(pointer: string, rule: string, message: string): never {
  invalid([{ pointer, rule, message }], 422, rule);
}

export interface Shown {
  row_version: number;
  artefact_hash?: string;
}

/** Refuses a command that was made on an older view of its resource. */
export function requireCurrent(current: Shown, shown: Shown): void {
  if (shown.artefact_hash !== undefined && shown.artefact_hash !== current.artefact_hash) {
    conflict('stale_artefact', 'What you read is not what the server holds: the hashes differ.');
  }
  if (shown.row_version !== current.row_version) {
    conflict('stale_version', 'Someone changed this after you saw it. Look again, then repeat the action.');
  }
}
