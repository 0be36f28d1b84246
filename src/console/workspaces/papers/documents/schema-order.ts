import { walkJson } from '#core/json/json-walk.ts';
import { isObject } from '#core/json/json.ts';

/**
 * The canonical form sorts fields by name, and a reader wants them as their contract lists them. Each object
 * takes the order of the part of the schema with which it shares the most fields.
 */
export function inSchemaOrder(document: unknown, schema: unknown): unknown {
  const orders = [...walkJson(schema)].flatMap(({ key, value }) =>
    key === 'properties' && isObject(value) ? [Object.keys(value)] : [],
  );

  function arrange(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(arrange);
    if (!isObject(value)) return value;
    const [best = []] = orders
      .map((order) => order.filter((name) => Object.hasOwn(value, name)))
      .sort((a, b) => b.length - a.length);
    return Object.fromEntries(
      [...new Set([...best, ...Object.keys(value)])].map((name) => [name, arrange(value[name])]),
    );
  }
  return arrange(document);
}
