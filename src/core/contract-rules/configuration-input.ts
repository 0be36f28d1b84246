import type { ConfigurationInput, Violation } from '#generated/api.ts';
import { check as checkChange } from './configuration-change.ts';
import { check as checkProduct } from './product.ts';

export function check(input: ConfigurationInput): Violation[] {
  const violations =
    input.kind === 'product' ? checkProduct(input.specification) : checkChange(input.specification);
  return violations.map((violation) => ({ ...violation, pointer: `/specification${violation.pointer}` }));
}
