import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Maps merge and lists join, so that an area can add a member to a shared union. Anything else may be said once. */
function merge(into, from, place) {
  for (const [key, value] of Object.entries(from)) {
    if (!(key in into)) into[key] = value;
    else if (isMap(into[key]) && isMap(value)) merge(into[key], value, `${place}/${key}`);
    else if (Array.isArray(into[key]) && Array.isArray(value))
      into[key] = [...new Set([...into[key], ...value])];
    else throw new Error(`${place}/${key} is already defined by another file of api/`);
  }
  return into;
}

/** Says once what holds for every operation: it can be refused, a body can find no room, and a command carries a key. */
function withConventions(document) {
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      const isCommand = method !== 'get' && operation['x-required-role'] && !operation['x-read-only'];
      const parameters = [
        ...(path.includes('{id}') ? [{ $ref: '#/components/parameters/Id' }] : []),
        ...(isCommand ? [{ $ref: '#/components/parameters/IdempotencyKey' }] : []),
        ...(operation.parameters ?? []),
      ];
      if (parameters.length > 0) operation.parameters = parameters;
      if (operation.requestBody && !operation['x-urgent'])
        operation.responses['429'] = { $ref: '#/components/responses/TooManyRequests' };
      operation.responses.default = { $ref: '#/components/responses/Problem' };
    }
  }
  return document;
}

export function bundleOpenApi() {
  const areas = readdirSync('api').filter((file) => file !== 'root.yaml');
  const merged = ['root.yaml', ...areas.sort()].reduce(
    (document, file) => merge(document, parse(readFileSync(`api/${file}`, 'utf8')), `api/${file}#`),
    {},
  );
  return withConventions(merged);
}
