import type { Ajv2020, ValidateFunction } from 'ajv/dist/2020.js';
import { createAjv, withDiscriminators } from '#contracts/schemas.ts';
import { pointerTo } from '#core/json/json.ts';
import { lazily } from '#core/service/lazily.ts';
import type { Role } from '#generated/api.ts';
import document from '../../../../openapi.yaml';

interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  schema: object;
}

interface OperationObject {
  operationId: string;
  security?: unknown[];
  parameters?: (Parameter | { $ref: string })[];
  requestBody?: { content: Record<string, unknown> };
  responses: Record<string, unknown>;
  'x-required-role'?: Role | Role[];
  'x-mock-only'?: boolean;
  'x-urgent'?: boolean;
}

export interface Operation {
  id: string;
  method: string;
  route: string;
  /** Undefined only where the contract opens the route to anyone. With no role named, nobody gets in. */
  roles: Role[] | undefined;
  mockOnly: boolean;
  /** It waits in no queue, and no rate limit refuses it. */
  isUrgent: boolean;
  body: 'json' | 'bytes' | 'none';
  successStatus: number;
  parameters: Parameter[];
}

const openApi = document as {
  paths: Record<string, Record<string, OperationObject>>;
  components: { parameters: Record<string, Parameter> };
};

function describe(route: string, method: string, source: OperationObject): Operation {
  const content = source.requestBody?.content;
  return {
    id: source.operationId,
    method,
    route,
    roles: source.security?.length === 0 ? undefined : [source['x-required-role'] ?? []].flat(),
    mockOnly: source['x-mock-only'] === true,
    isUrgent: source['x-urgent'] === true,
    body: content === undefined ? 'none' : 'application/json' in content ? 'json' : 'bytes',
    successStatus: Number(Object.keys(source.responses)[0]),
    parameters: (source.parameters ?? []).flatMap((parameter) =>
      '$ref' in parameter
        ? (openApi.components.parameters[parameter.$ref.replace(/.*\//, '')] ?? [])
        : parameter,
    ),
  };
}

export const OPERATIONS: readonly Operation[] = Object.entries(openApi.paths).flatMap(([route, methods]) =>
  Object.entries(methods).map(([method, source]) => describe(route, method, source)),
);

function contractAjv(coerceTypes: 'array' | false): Ajv2020 {
  const linked = JSON.stringify(openApi).replaceAll('"$ref":"contracts/', '"$ref":"');
  return createAjv({ coerceTypes }).addSchema(withDiscriminators(JSON.parse(linked) as object), 'openapi');
}

// Compiled on first use: all of them at once would add seconds to every start.
const exact = lazily(() => contractAjv(false));
const coercing = lazily(() => contractAjv('array'));

/** The validator of the schema at a place in openapi.yaml. */
export function validatorAt(...path: string[]): () => ValidateFunction {
  return lazily(() => exact().compile({ $ref: `openapi#${encodeURI(pointerTo(path))}` }));
}

const bodyValidators = new Map<string, ValidateFunction>();

export function bodyValidator(route: string, method: string): ValidateFunction {
  const validator =
    bodyValidators.get(method + route) ??
    validatorAt('paths', route, method, 'requestBody', 'content', 'application/json', 'schema')();
  bodyValidators.set(method + route, validator);
  return validator;
}

/** Validates an operation's query string, and turns its texts into the types that the contract gives them. */
export function queryValidator({ parameters }: Operation): () => ValidateFunction {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const schema = {
    type: 'object',
    required: inQuery.filter(({ required }) => required).map(({ name }) => name),
    properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
  };
  const linked = JSON.stringify(schema)
    .replaceAll('"$ref":"#', '"$ref":"openapi#')
    .replaceAll('"$ref":"contracts/', '"$ref":"');
  return lazily(() => coercing().compile(JSON.parse(linked) as object));
}
