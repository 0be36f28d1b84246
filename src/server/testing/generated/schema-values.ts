import fc from 'fast-check';
import openApi from '../../../../openapi.yaml';
import { CONTRACT_SCHEMAS } from '#contracts/schemas.ts';
import { awkwardText, awkwardTime } from './mangle.ts';

const DEEPEST = 7;

/** Makes each `$ref` of a document name its document. */
const anchored = (name, document) =>
  JSON.parse(JSON.stringify(document).replaceAll('"$ref":"#', `"$ref":"${name}#`));

const DOCUMENTS = new Map([
  ['openapi', anchored('openapi', openApi)],
  ...[...CONTRACT_SCHEMAS].map(([name, schema]) => [name, anchored(name, schema)]),
]);

function schemaAt($ref) {
  const [file, pointer = ''] = $ref.split('#');
  const steps = pointer.split('/').slice(1);
  return steps.reduce(
    (node, step) => node[step.replaceAll('~1', '/')],
    DOCUMENTS.get(file.replace(/^contracts\/|\.schema\.json$/g, '') || 'openapi'),
  );
}

const merge = (one, other) => ({
  ...one,
  ...other,
  properties: { ...one.properties, ...other.properties },
  required: [...(one.required ?? []), ...(other.required ?? [])],
});

/** The plain schemas, free of references and combinators, of which a value must meet one. */
function alternativesOf({ $ref, allOf = [], oneOf, anyOf = oneOf, ...own }) {
  const parts = [...($ref ? [schemaAt($ref)] : []), ...allOf].map(alternativesOf);
  if (anyOf) parts.push(anyOf.flatMap(alternativesOf));
  return parts.reduce((all, part) => all.flatMap((one) => part.map((other) => merge(one, other))), [own]);
}

function textFor({ format, pattern, minLength, maxLength = 10_000 }) {
  if (format === 'date-time') return awkwardTime;
  if (pattern && pattern !== '\\S') return fc.stringMatching(new RegExp(pattern));
  const text = fc.oneof(fc.lorem(), fc.string({ unit: 'binary', minLength }), awkwardText);
  return text.map((value) => [...value].slice(0, maxLength).join(''));
}

function plainValues(schema, memory, name, depth) {
  const inner = (child, childName) => valuesOf(child, memory, childName, depth + 1);
  const { properties = {}, required = [], additionalProperties, minimum, maximum, minItems = 0 } = schema;
  if ('const' in schema) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);

  const hasProperties = Object.keys(properties).length > 0;
  const byType = {
    null: () => fc.constant(null),
    boolean: fc.boolean,
    integer: () =>
      fc.integer({ min: minimum ?? -Number.MAX_SAFE_INTEGER, max: maximum ?? Number.MAX_SAFE_INTEGER }),
    number: () => fc.double({ min: minimum ?? -1e15, max: maximum ?? 1e15, noNaN: true }),
    string: () => textFor(schema),
    array: () => fc.array(inner(schema.items ?? {}, name), { minLength: minItems, maxLength: minItems + 2 }),
    object() {
      if (!hasProperties) {
        const value = typeof additionalProperties === 'object' ? additionalProperties : {};
        const key = textFor(alternativesOf(schema.propertyNames ?? {})[0]);
        return fc.dictionary(key, inner(value), { maxKeys: 2 });
      }
      const fields = Object.entries(properties).map(([key, child]) => {
        const value = inner(child, key);
        return [
          key,
          required.includes(key) ? value : fc.oneof(fc.constant(undefined), fc.constant(undefined), value),
        ];
      });
      return fc.record(Object.fromEntries(fields));
    },
  };
  const types = [schema.type ?? (hasProperties ? 'object' : ['string', 'boolean', 'null', 'object'])].flat();
  return fc.oneof(...types.map((type) => byType[type]()));
}

/** Where it can, puts a real value in place of a made-up one. */
function withRealValues(
  madeUp,
  { enum: choices, const: only, required = [], properties = {} },
  memory,
  name,
) {
  if (choices || only !== undefined) return madeUp;
  return fc.tuple(madeUp, fc.noBias(fc.nat(99_999))).map(([value, pick]) => {
    if (pick % 3 === 0) return value;
    if (required.length === 0) return memory.recall(name, pick, value) ?? value;
    const alike = Object.entries(memory.recallWith(required, pick) ?? value);
    return Object.fromEntries(alike.filter(([key]) => key in properties));
  });
}

/** Values that a JSON Schema mostly accepts. The real ones take a request past the look-ups, into the rules. */
export function valuesOf(schema, memory, name = undefined, depth = 0) {
  if (depth > DEEPEST) return fc.constant(null);
  const build = (plain) => withRealValues(plainValues(plain, memory, name, depth), plain, memory, name);
  // Built only when first drawn, because some schemas refer to themselves.
  let built;
  return fc.constant(null).chain(() => (built ??= fc.oneof(...alternativesOf(schema).map(build))));
}
