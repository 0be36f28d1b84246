import { STATUS_CODES } from 'node:http';
import { pinpointViolation } from '../../core/violation.ts';
import type { Problem as ProblemBody, Violation } from '../../generated/api.ts';

type Extras = Omit<ProblemBody, 'type' | 'title' | 'status' | 'code' | 'detail'>;

const MOST_VIOLATIONS = 50;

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

export function notFound(what: string, id: string): never {
  throw new Problem(404, 'not_found', `There is no ${what} ${id}.`);
}

export function conflict(code: string, detail: string): never {
  throw new Problem(409, code, detail);
}

export function refuseInvalid(violations: Violation[], status = 400, code = 'invalid_request'): void {
  if (violations.length === 0) return;
  const detail = `${violations.slice(0, 3).map(pinpointViolation).join('; ')}.`;
  throw new Problem(status, code, detail, { errors: violations.slice(0, MOST_VIOLATIONS) });
}

/** Refuses one field for a reason that the schema could not know. */
export function badField(pointer: string, rule: string, message: string): never {
  const violation = { pointer, rule, message };
  throw new Problem(422, rule, `${pinpointViolation(violation)}.`, { errors: [violation] });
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
