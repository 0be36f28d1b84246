import { hashPacket } from '#core/writes/packet.ts';
import type { RowDrift, WritePacket, WriteShapeForm } from '#generated/api.ts';

/** After every code but `outcome_unknown`, the target is as it was. */
export type RefusalCode =
  | 'unsupported'
  | 'not_granted'
  | 'not_allowed'
  | 'out_of_scope'
  | 'unreachable'
  | 'timed_out'
  | 'rejected'
  | 'rows_changed'
  | 'too_large'
  | 'inexact_value'
  | 'lease_ended'
  | 'outcome_unknown';

export interface Refusal {
  code: RefusalCode;
  reason: string;
  drift?: RowDrift[];
  /** It timed out only because others were using the target, so it may succeed later. */
  busy?: true;
}

export type Result<T> = { ok: true; value: T } | { ok: false; refusal: Refusal };

/** Carries a refusal up through a connector's own code. `attempt` turns it back into a value. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode,
    reason: string,
    readonly drift?: RowDrift[],
  ) {
    super(reason);
  }
}

/** A lock or a full pool kept the work from starting. */
export class TargetBusy extends Refused {
  constructor(reason: string) {
    super('timed_out', reason);
  }
}

/** The target is as it was, and the cause may go away by itself. */
export const mayPass = ({ code, busy }: Refusal): boolean => code === 'unreachable' || busy === true;

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // fetch and net keep the useful words one level down.
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner ? messageOf(inner) : error.message;
}

/** Runs a connector's work, and returns whatever goes wrong as a refusal with no secret in it. */
export async function attempt<T>(
  scrub: (text: string) => string,
  work: () => Promise<T>,
): Promise<Result<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    const { code, drift } =
      error instanceof Refused ? error : { code: 'rejected' as const, drift: undefined };
    const more = { ...(drift && { drift }), ...(error instanceof TargetBusy && { busy: true as const }) };
    // A parser may quote half of a character, and such text can be neither hashed nor stored.
    const reason = scrub(messageOf(error)).replace(/\p{Surrogate}/gu, '\uFFFD');
    return { ok: false, refusal: { code, reason, ...more } };
  }
}

/** The answer of a method that a connector has no capability row for. */
export function unsupported(reason: string): Promise<Result<never>> {
  return Promise.resolve({ ok: false, refusal: { code: 'unsupported', reason } });
}

/** The last check before a target changes: these very bytes were granted, for this connector and form. */
export function requireGrant(
  { packet, grant }: { packet: WritePacket; grant: { packet_hash: string } },
  connector: string,
  form: WriteShapeForm,
): void {
  if (hashPacket(packet) !== grant.packet_hash)
    throw new Refused('not_granted', 'The grant is for another packet.');
  const { shape } = packet;
  if (shape.connector !== connector || shape.form !== form) {
    throw new Refused(
      'not_granted',
      `The packet is for form ${shape.form} on ${shape.connector}, not form ${form} on ${connector}.`,
    );
  }
}
