import fc from 'fast-check';
import { validatorAt } from '#server/platform/http/contract.ts';
import { withOwnAddresses } from './fence.ts';
import { awkwardText, byteManglers, manglers } from './mangle.ts';
import { valuesOf } from './schema-values.ts';

const TRIES_FOR_A_VALID_BODY = 5;

const rarely = (arbitrary, usual) => fc.noBias(fc.oneof({ weight: 9, arbitrary: usual }, arbitrary));
const unchanged = fc.constant((value) => value);

function bodiesOf({ route, method, body }, memory) {
  if (body !== 'json') return fc.constant(undefined);
  const isValid = validatorAt(
    'paths',
    route,
    method,
    'requestBody',
    'content',
    'application/json',
    'schema',
  )();
  const $ref = `#/paths/${route.replaceAll('/', '~1')}/${method}/requestBody/content/application~1json/schema`;
  const bodies = valuesOf({ $ref }, memory).map((value) => JSON.parse(JSON.stringify(value)));
  const validOr = (tries) =>
    tries === 0
      ? bodies
      : bodies.chain((value) => (isValid(value) ? fc.constant(value) : validOr(tries - 1)));
  return validOr(TRIES_FOR_A_VALID_BODY);
}

function queriesOf({ parameters }, memory) {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  if (inQuery.length === 0) return fc.constant({});
  const properties = Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema]));
  const required = inQuery.filter((parameter) => parameter.required).map(({ name }) => name);
  return valuesOf({ properties, required }, memory);
}

/** A long poll would only make the test wait. */
function queryString({ wait, ...query }) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().map((item) => [name, typeof item === 'object' ? JSON.stringify(item) : item]),
  );
  return String(new URLSearchParams(wait === undefined ? pairs : [...pairs, ['wait', '0']]));
}

/** Most of the mock's work is finished, so what still waits is drawn more often. */
function idsUnder(path, memory) {
  const ids = memory.idsUnder(path);
  const waiting = ids.filter((id) => ['open', 'waiting'].includes(memory.lastSeen(id).state));
  return fc.constantFrom(...ids, ...ids.flatMap((_, index) => waiting[index % waiting.length] ?? []));
}

/** Shows the version and the hash that the resource really has, where the body asks for them. */
function upToDate(body, { row_version, artefact_hash }) {
  const current = Object.entries({ row_version, artefact_hash }).filter(
    ([key, value]) => value && key in body,
  );
  return { ...body, ...Object.fromEntries(current) };
}

/** Requests for one operation of openapi.yaml, about half of them mangled. */
export function requestsFor(operation, memory, ownAddresses) {
  const places = [...operation.route.matchAll(/\/{\w+}/g)];
  const idsAt = ({ index }) => rarely(awkwardText, idsUnder(operation.route.slice(0, index), memory));
  return fc
    .record({
      ids: fc.tuple(...places.map(idsAt)),
      query: queriesOf(operation, memory),
      body: bodiesOf(operation, memory),
      file: fc.oneof(fc.uint8Array(), fc.json(), awkwardText),
      mangle: fc.noBias(fc.oneof(unchanged, manglers)),
      mangleBytes: rarely(byteManglers, unchanged),
    })
    .map(({ ids, query, body, file, mangle, mangleBytes }) => {
      const unplaced = [...ids];
      const path = operation.route.replace(/{\w+}/g, () => encodeURIComponent(unplaced.shift()));
      if (operation.body !== 'json') {
        const bytes = operation.body === 'bytes' ? Buffer.from(file) : undefined;
        return { path: `${path}?${queryString(mangle(JSON.parse(JSON.stringify(query))))}`, body: bytes };
      }
      const json = withOwnAddresses(
        mangle({ body: upToDate(body, memory.lastSeen(ids[0])) }).body,
        ownAddresses,
      );
      return { path, body: mangleBytes(Buffer.from(JSON.stringify(json) ?? '')) };
    });
}
