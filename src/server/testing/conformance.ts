import { expect } from 'vitest';
import { checkContract } from '#contracts/check.ts';
import { CONTRACT_SCHEMAS, toViolations } from '#contracts/schemas.ts';
import { ChainVerifier } from '#core/ledger/chain.ts';
import { OPERATIONS, validatorAt } from '#server/platform/http/contract.ts';

const validators = new Map();

function validatorFor(...path) {
  const key = path.join(' ');
  if (!validators.has(key)) validators.set(key, validatorAt(...path)());
  return validators.get(key);
}

const ROUTES = OPERATIONS.map(({ method, route }) => ({
  method,
  route,
  pattern: new RegExp(`^${route.replace(/{\w+}/g, '[^/?]+')}(\\?|$)`),
}));

function operationAt(method, path) {
  const matching = ROUTES.filter((each) => each.method === method.toLowerCase() && each.pattern.test(path));
  return matching.find(({ route }) => !route.includes('{')) ?? matching[0];
}

/** Holds a response to openapi.yaml. */
export function expectConformingResponse(method, path, { status, body, headers }) {
  const operation = operationAt(method, path);
  if (typeof body === 'string' || !operation || headers.has('Content-Disposition')) return;
  const validate =
    status >= 400
      ? validatorFor('components', 'schemas', 'Problem')
      : validatorFor(
          'paths',
          operation.route,
          operation.method,
          'responses',
          String(status),
          'content',
          'application/json',
          'schema',
        );
  validate(body);
  expect(toViolations(validate.errors), `${method} ${path} answered outside openapi.yaml`).toEqual([]);
}

/** Holds every record, event and message that a server has stored to its contract, and the ledger to its chain. */
export async function expectConformingStore(db) {
  const chain = new ChainVerifier();
  for (const { line } of await db.selectFrom('ledger').select('line').orderBy('seq_no').execute()) {
    expect(checkContract('ledger-record', JSON.parse(line)), line).toEqual([]);
    chain.write(`${line}\n`);
  }
  expect(chain.finish().reason).toBeNull();

  for (const { event } of await db.selectFrom('outbox').select('event').execute()) {
    expect(checkContract('realtime-events', JSON.parse(event)), event).toEqual([]);
  }
  const messageKinds = CONTRACT_SCHEMAS.get('message-envelope').$defs.kind.enum;
  for (const { case_id, author_id, at, content } of await db
    .selectFrom('cards')
    .selectAll()
    .where('kind', 'in', messageKinds)
    .execute()) {
    const { question_id, ...message } = JSON.parse(content);
    const envelope = { schema_version: 1, case_id, from: author_id, at, ...message };
    expect(checkContract('message-envelope', envelope), content).toEqual([]);
  }
}
