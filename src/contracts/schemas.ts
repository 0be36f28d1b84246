import { Ajv2020, type AnySchemaObject, type ErrorObject, type Options } from 'ajv/dist/2020.js';
import { parseInstant } from '#core/time/instant.ts';
import { isObject, pointerTo } from '#core/json/json.ts';
import { countOf, listOf } from '#core/text/words.ts';
import type { Violation } from '#generated/api.ts';
import { SCHEMAS } from '#generated/contract-schemas.ts';
import { PATTERN_WORDS } from './pattern-words.ts';

/** Every contract's schema, by the contract's name. */
export const CONTRACT_SCHEMAS: ReadonlyMap<string, AnySchemaObject> = new Map(Object.entries(SCHEMAS));

/** The required property by whose `const` the members of a union differ, if there is one. */
function tagOf(members: AnySchemaObject[]): string | undefined {
  const tagsOf = (member: AnySchemaObject): string[] =>
    ((member.required ?? []) as string[]).filter(
      (name) =>
        typeof (member.properties as Record<string, AnySchemaObject> | undefined)?.[name]?.const === 'string',
    );
  const [first = [], ...others] = members.map(tagsOf);
  return first.find((tag) => others.every((tags) => tags.includes(tag)));
}

/** Tells Ajv which member of a tagged union applies, so that it reports that member's faults alone. */
export function withDiscriminators(schema: object): AnySchemaObject {
  return JSON.parse(JSON.stringify(schema), (_key, value: unknown) => {
    const isUnion = isObject(value) && value.type === 'object' && Array.isArray(value.oneOf);
    const propertyName = isUnion ? tagOf(value.oneOf as AnySchemaObject[]) : undefined;
    return propertyName ? { ...(value as object), discriminator: { propertyName } } : value;
  }) as AnySchemaObject;
}

/** A validator that knows each contract as `<name>.schema.json`. */
export function createAjv(options: Options = {}): Ajv2020 {
  const ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    discriminator: true,
    ownProperties: true,
    // Tests hold the schemas to the meta-schema, which spares every start that work.
    validateSchema: false,
    // Compiling is most of a route's first request, and these two spare some of it.
    inlineRefs: false,
    code: { optimize: false },
    formats: { 'date-time': (text) => parseInstant(text) !== undefined },
    ...options,
  });
  for (const [name, schema] of CONTRACT_SCHEMAS)
    ajv.addSchema(withDiscriminators(schema), `${name}.schema.json`);
  return ajv;
}

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

function toViolation({ instancePath, keyword, params, message = 'is not valid' }: ErrorObject): Violation {
  const at = (text: string, property?: unknown): Violation => ({
    pointer: instancePath + (typeof property === 'string' ? pointerTo([property]) : ''),
    rule: keyword,
    message: text,
  });
  switch (keyword) {
    case 'required':
      return at('is required', params.missingProperty);
    case 'dependentRequired':
      return at(`is required when ${params.property} is given`, params.missingProperty);
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return at('is not a known field', params.additionalProperty ?? params.unevaluatedProperty);
    case 'enum':
      return at(`must be one of: ${(params.allowedValues as unknown[]).join(', ')}`);
    case 'const':
      return at(`must be ${JSON.stringify(params.allowedValue)}`);
    case 'discriminator':
      return at('is not one of the allowed values', params.tag);
    case 'maxLength':
      return at(`is longer than the limit of ${params.limit} characters`);
    case 'minItems':
      return at(`needs at least ${countOf(Number(params.limit), 'item')}`);
    case 'maxItems':
      return at(`has more than the limit of ${countOf(Number(params.limit), 'item')}`);
    case 'maximum':
      return at(`is above the limit of ${params.limit}`);
    case 'pattern':
      return at(PATTERN_WORDS[params.pattern as string] ?? 'is not in the form that is needed');
    case 'type':
      return at(
        `must be ${listOf(
          String(params.type)
            .split(',')
            .map((type) => TYPE_WORDS[type] ?? type),
          'or',
        )}`,
      );
    case 'minLength':
      return at(params.limit === 1 ? 'must not be empty' : `needs at least ${params.limit} characters`);
    case 'minimum':
      return at(`must be at least ${params.limit}`);
    case 'exclusiveMinimum':
      return at(`must be more than ${params.limit}`);
    case 'minProperties':
      return at(`needs at least ${countOf(Number(params.limit), 'field')}`);
    case 'maxProperties':
      return at(`has more than the limit of ${countOf(Number(params.limit), 'field')}`);
    case 'uniqueItems':
      return at('holds the same item twice');
    case 'anyOf':
    case 'oneOf':
    case 'not':
      return at('is in none of the forms that are allowed');
    case 'false schema':
      return at('is not allowed here');
    case 'format':
      return at('must be an RFC 3339 time with its zone, such as 2026-03-01T12:00:00Z');
    default:
      return at(message);
  }
}

/** Ajv's errors in plain words, one for each place. */
export function toViolations(errors: readonly ErrorObject[] | null | undefined): Violation[] {
  const byPointer = new Map<string, Violation>();
  for (const error of errors ?? []) {
    const violation = toViolation(error);
    // An `if` error only repeats what its `then` has said.
    if (error.keyword !== 'if' && !byPointer.has(violation.pointer))
      byPointer.set(violation.pointer, violation);
  }
  return [...byPointer.values()];
}
