import document from '../../../openapi.yaml';
import { isObject } from '#core/json/json.ts';
import type { operations } from '#generated/api.ts';

export interface Schema {
  properties?: Record<string, Schema>;
  required?: string[];
  allOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

/** The schema of each contract, by its name. */
export type Contracts = ReadonlyMap<string, object>;

interface OperationObject {
  operationId: string;
  summary: string;
  description?: string;
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

/** An operation of openapi.yaml, with its path, query and body as one flat set of arguments. */
export interface Operation {
  method: 'get' | 'post';
  route: string;
  description: string;
  /** The argument that fills the route's `{id}`, such as `case_id`. */
  idName?: string;
  queryNames: string[];
  properties: Record<string, Schema>;
  required: string[];
}

const { paths } = document as { paths: Record<string, Record<string, OperationObject>> };

/** Many clients, and the models behind them, follow no `$ref`. One that leads back to itself allows anything. */
function inlined(
  value: unknown,
  contracts: Contracts,
  home: unknown = document,
  trail: unknown[] = [],
): unknown {
  if (Array.isArray(value)) return value.map((item) => inlined(item, contracts, home, trail));
  if (!isObject(value)) return value;
  const { $ref, $defs, $id, $schema, ...rest } = value;
  const own = Object.fromEntries(
    Object.entries(rest).map(([key, item]) => [key, inlined(item, contracts, home, trail)]),
  );
  if (typeof $ref !== 'string') return own;

  const [file, pointer = ''] = $ref.split('#');
  const root = file ? contracts.get(file.replace(/^contracts\/|\.schema\.json$/g, '')) : home;
  const target = pointer
    .split('/')
    .slice(1)
    .reduce((at, step) => (at as Record<string, unknown>)[step], root);
  return trail.includes(target)
    ? own
    : { ...(inlined(target, contracts, root, [...trail, target]) as object), ...own };
}

/** Model APIs refuse a union at the top of a tool's schema, so each field lists its own alternatives. */
function fieldsOf({ properties = {}, allOf = [], oneOf = [] }: Schema): Record<string, Schema> {
  const variants = [...oneOf, ...allOf.flatMap((part) => part.oneOf ?? [])];
  const alternatives = (name: string): Schema[] =>
    variants.flatMap(({ properties: fields = {} }) => {
      const tag = Object.values(fields).find((field) => 'const' in field);
      return fields[name] && fields[name] !== tag ? { title: tag?.const, ...fields[name] } : [];
    });
  return Object.fromEntries(
    Object.entries(properties).map(([name, field]) => {
      const anyOf = alternatives(name);
      return [name, anyOf.length > 0 ? { ...field, anyOf } : field];
    }),
  );
}

function idNameOf(route: string): string | undefined {
  const resources = /(\w+)\/\{id\}/.exec(route)?.[1];
  return resources && `${resources.replace(/ies$/, 'y').replace(/s$/, '')}_id`;
}

export function findOperation(id: keyof operations, contracts: Contracts): Operation {
  for (const [route, methods] of Object.entries(paths)) {
    for (const [method, source] of Object.entries(methods)) {
      if (source.operationId !== id) continue;
      const { summary, description = '', ...input } = source;
      const parameters = inlined(input.parameters ?? [], contracts) as NonNullable<typeof input.parameters>;
      const body = inlined(input.requestBody?.content['application/json']?.schema ?? {}, contracts) as Schema;
      const query = parameters.filter((parameter) => parameter.in === 'query' && parameter.name !== 'wait');
      const idName = idNameOf(route);
      return {
        method: method as Operation['method'],
        route,
        description: `${summary}\n${description}`.trim(),
        idName,
        queryNames: query.map(({ name }) => name),
        properties: {
          ...(idName && { [idName]: { type: 'string' } }),
          ...Object.fromEntries(
            query.map(({ name, description, schema }) => [name, { description, ...schema }]),
          ),
          ...fieldsOf(body),
        },
        required: [
          ...(idName ? [idName] : []),
          ...query.filter(({ required }) => required).map(({ name }) => name),
          ...(body.required ?? []),
        ],
      };
    }
  }
  throw new Error(`openapi.yaml has no operation ${id}.`);
}
