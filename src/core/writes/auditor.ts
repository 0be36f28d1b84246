import type { Violation, WriteCheck, WritePacket } from '#generated/api.ts';
import { canonicalJson, hashJson } from '../json/hash.ts';
import { compareInstants, parseInstant } from '../time/instant.ts';
import { countExpressionOf, evaluateCounts } from './counts.ts';
import { bindSteps, checkArguments } from './parameters.ts';
import { countRows, isRequest, matchedBy } from './steps.ts';

export interface AuditContext {
  now: string;
  /** What the register of shapes says about the packet's `shape_hash`. */
  standing: 'approved' | 'under_this_gate' | 'unapproved' | 'revoked';
}

type Fault = Omit<Violation, 'rule'>;

const unless = (holds: boolean, pointer: string, message: string): Fault[] =>
  holds ? [] : [{ pointer, message }];

export function hasExpired(expiresAt: string, now: string): boolean {
  const end = parseInstant(expiresAt);
  const present = parseInstant(now);
  return !end || !present || compareInstants(end, present) <= 0;
}

function shapeFaults(
  { shape, shape_hash, case_type }: WritePacket,
  { now, standing }: AuditContext,
): Fault[] {
  return [
    ...unless(hashJson(shape) === shape_hash, '/shape_hash', 'is not the hash of the shape in this packet'),
    ...unless(standing === 'approved' || standing === 'under_this_gate', '/shape', `is ${standing}`),
    ...unless(
      !hasExpired(shape.expires_at, now),
      '/shape/expires_at',
      `has passed: the shape expired at ${shape.expires_at}`,
    ),
    ...unless(
      shape.case_types.includes(case_type),
      '/case_type',
      `is ${case_type}, and the shape allows only ${shape.case_types.join(', ')}`,
    ),
  ];
}

function stepFaults({ shape, parameters, steps }: WritePacket): Fault[] {
  const derived = bindSteps(shape, parameters);
  if (derived.length !== steps.length)
    return [{ pointer: '/steps', message: `must be the shape's ${derived.length}, not ${steps.length}` }];
  return steps.flatMap((step, index) =>
    unless(
      canonicalJson(step) === canonicalJson(derived[index]),
      `/steps/${index}`,
      "is not the shape's step with these parameters",
    ),
  );
}

function countFaults({ shape, parameters, counts, changes }: WritePacket): Fault[] {
  const derived = evaluateCounts(shape, parameters, changes.map(matchedBy));
  if ('fault' in derived) return [{ pointer: '/counts', message: `cannot be computed: ${derived.fault}` }];
  return [
    ...unless(counts.length === shape.steps.length, '/counts', 'must have one number for each step'),
    ...unless(changes.length === shape.steps.length, '/changes', 'must have one entry for each step'),
    ...shape.steps.flatMap((step, index) => {
      const expected = derived.counts[index];
      const found = isRequest(step) ? 1 : matchedBy(changes[index]);
      return [
        ...unless(
          counts[index] === expected,
          `/counts/${index}`,
          `must be ${expected}, which is what ${countExpressionOf(step) ?? 'the dry run'} gives`,
        ),
        ...unless(
          found === expected,
          `/changes/${index}/rows`,
          `has ${countRows(found)} from the dry run, and the shape expects ${expected}`,
        ),
      ];
    }),
  ];
}

/** The four checks, in their order. A check holds when it has no violations. */
export function audit(packet: WritePacket, context: AuditContext): WriteCheck[] {
  const check = (rule: WriteCheck['rule'], faults: Fault[]): WriteCheck => ({
    rule,
    violations: faults.map((fault) => ({ ...fault, rule })),
  });
  return [
    check('shape_in_force', shapeFaults(packet, context)),
    check('steps_match', stepFaults(packet)),
    check('parameters_bound', checkArguments(packet.shape, packet.parameters)),
    check('counts_match', countFaults(packet)),
  ];
}
