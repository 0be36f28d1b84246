import { parseStrictJson } from '#core/json/strict-json.ts';
import { pinpointViolation } from '#core/text/violation.ts';
import { FIXTURE_TEXTS } from '#generated/contract-fixtures.ts';
import type { Violation } from '#generated/api.ts';
import { checkContract } from './check.ts';

type Refusal = Pick<Violation, 'rule' | 'pointer'>;

export interface FixtureReport {
  contract: string;
  /** Why the broken fixture must be refused. */
  expected: Refusal;
  faults: string[];
}

/** A fresh copy of a contract's fixture, if it has one. */
export function readFixture(contract: string, kind: 'valid' | 'broken' | 'expected'): unknown {
  const text = FIXTURE_TEXTS[contract]?.[kind];
  return text === undefined ? undefined : parseStrictJson(text);
}

/** The valid fixture must pass, and the broken one must be refused for the reason that it names. */
export function checkFixtures(contract: string): FixtureReport {
  const valid = readFixture(contract, 'valid');
  const broken = readFixture(contract, 'broken');
  const expected = readFixture(contract, 'expected') as Refusal;

  const faults = checkContract(contract, valid).map(
    (violation) => `The valid fixture is refused: ${pinpointViolation(violation)}`,
  );
  const refusals = checkContract(contract, broken);
  if (!refusals.some(({ rule, pointer }) => rule === expected.rule && pointer === expected.pointer)) {
    const found = refusals.map(({ rule, pointer }) => `${rule} at ${pointer}`).join(', ') || 'nothing';
    faults.push(`The broken fixture must break ${expected.rule} at ${expected.pointer}. It breaks ${found}.`);
  }
  return { contract, expected, faults };
}
