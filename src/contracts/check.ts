import type { Ajv2020 } from 'ajv/dist/2020.js';
import { CONTRACT_RULES } from '#core/contract-rules/index.ts';
import type { Violation } from '#generated/api.ts';
import { CONTRACT_SCHEMAS, createAjv, toViolations } from './schemas.ts';

export const CONTRACT_NAMES: readonly string[] = [...CONTRACT_SCHEMAS.keys()].sort();

let ajv: Ajv2020 | undefined;

/** What is wrong with a document. The semantic rules rely on its structure, so they run once the schema passes. */
export function checkContract(name: string, document: unknown): Violation[] {
  ajv ??= createAjv();
  const validate = CONTRACT_SCHEMAS.has(name) && ajv.getSchema(`${name}.schema.json`);
  if (!validate) {
    throw new Error(`There is no contract named "${name}". The contracts are: ${CONTRACT_NAMES.join(', ')}.`);
  }
  if (!validate(document)) return toViolations(validate.errors);
  return CONTRACT_RULES[name]?.(document as never) ?? [];
}
