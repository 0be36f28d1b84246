import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashJson } from '#core/json/hash.ts';
import type { Role } from '#generated/api.ts';
import { requireAnyRole } from './auth/access.ts';
import type { AccessCheck } from './auth/agent-access.ts';
import type { Change, OperationId, Reader } from './context.ts';
import { decrypt, encrypt, isEncrypted, KEY_LOST } from './encryption.ts';
import { conflict, Problem } from './problem.ts';
import { wholeJson, withReferences } from './store/contents.ts';
import { prepared, preparedInsert } from './store/prepared.ts';
import { transact } from './transact.ts';

export interface Exchange {
  request: FastifyRequest;
  reply: FastifyReply;
  /** On a route that is open to anyone, its actor is nobody and holds no role. */
  reader: Reader;
  route: string;
  requestHash: () => string;
  isUrgent: boolean;
  checkAccess: AccessCheck;
}

interface Command<Result, Prepared> {
  operationId: OperationId;
  prepare?: (reader: Reader) => Promise<Prepared>;
  run: (change: Change, prepared: Prepared) => Promise<Result>;
  repeatAs?: (first: Result) => Result;
  isSecret?: boolean;
}

interface Intent {
  scope: string;
  request_hash: string;
}

const LONGEST_KEY = 255;

const selectReceipt = prepared(['scope'], (db, { scope }) =>
  db.selectFrom('receipts').selectAll().where('scope', '=', scope),
);
const insertReceipt = preparedInsert('receipts');

function intentOf({ request, reader, requestHash }: Exchange, operationId: OperationId): Intent {
  const key = String(request.headers['idempotency-key'] ?? '').replace(/^"(.*)"$/, '$1');
  if (key.trim() === '' || key.length > LONGEST_KEY) {
    const detail = `A command needs an Idempotency-Key header of 1 to ${LONGEST_KEY} characters.`;
    throw new Problem(400, 'idempotency_key_required', detail);
  }
  return { scope: hashJson([reader.actor.id, operationId, key]), request_hash: requestHash() };
}

/** The first response, if this intent has already run and the caller may still have it. */
async function earlierResponse(
  reader: Reader,
  intent: Intent,
  accessCheck?: Promise<void>,
): Promise<string | undefined> {
  // Asked together, so that they share one round trip under the write lock.
  const [[receipt]] = await Promise.all([selectReceipt(reader.db, intent), accessCheck]);
  if (!receipt) return undefined;
  const open = (stored: string): string =>
    isEncrypted(stored)
      ? (decrypt(reader.services, stored) ??
        conflict('key_lost', `This has been done, and its answer ${KEY_LOST}.`))
      : stored;
  if (open(receipt.request_hash) !== intent.request_hash) {
    conflict('idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
  }
  for (const role of JSON.parse(receipt.roles) as Role[]) await requireAnyRole(reader, [role]);
  const response = await wholeJson(reader.db, open(receipt.response));
  if (!response)
    throw new Problem(410, 'erased', 'This has been done, and its answer has since been erased.');
  return response;
}

/** Takes an authenticated, authorised and valid request the rest of the way, and gives the response's JSON. */
export async function runCommand<Result, Prepared>(
  exchange: Exchange,
  { operationId, prepare, run, repeatAs, isSecret }: Command<Result, Prepared>,
): Promise<string> {
  const { request, reply, reader, route, isUrgent } = exchange;
  const { actor, services } = reader;
  const intent = intentOf(exchange, operationId);
  const attempt = {
    operationId,
    route,
    params: request.params as Record<string, string>,
    body: request.body,
  };

  const toStore = (text: string): string => (isSecret ? encrypt(services, text) : text);

  async function repeatOrGuard(current: Reader, accessCheck?: Promise<void>): Promise<string | undefined> {
    const earlier = await earlierResponse(current, intent, accessCheck);
    if (earlier !== undefined) {
      reply.header('Idempotent-Replayed', 'true');
      return earlier;
    }
    for (const guard of services.guards) await guard(current, attempt);
    return undefined;
  }

  async function commit(prepared: Prepared): Promise<string> {
    return transact(
      services,
      actor,
      async (change, rolesUsed, records) => {
        // The agent may have been taken off the case while this was prepared or waited its turn.
        const earlier = await repeatOrGuard(change, exchange.checkAccess(change, request.params));
        if (earlier !== undefined) return earlier;
        const result = await run(change, prepared);
        const response = JSON.stringify(result);
        const cases = new Set(records.flatMap(({ lineage }) => lineage.case_id ?? []));
        if (route.startsWith('/cases/{id}') && attempt.params.id) cases.add(attempt.params.id);
        const [case_id = null] = cases.size === 1 ? cases : [];
        let kept = repeatAs ? JSON.stringify(repeatAs(result)) : response;
        if (case_id) kept = await withReferences(change.db, case_id, result, kept);
        await insertReceipt(change.db, {
          scope: intent.scope,
          request_hash: toStore(intent.request_hash),
          roles: JSON.stringify(rolesUsed),
          response: toStore(kept),
          at: change.now,
          case_id,
        });
        return response;
      },
      { isUrgent },
    );
  }

  /** A copy of this request may commit during the preparation, and what it changed may be why that fails. */
  async function repeatOrFail(error: unknown): Promise<string> {
    const earlier = await repeatOrGuard(reader);
    if (earlier === undefined) throw error;
    return earlier;
  }

  const response = prepare
    ? ((await repeatOrGuard(reader)) ?? (await prepare(reader).then(commit, repeatOrFail)))
    : await commit(undefined as Prepared);
  reply.type('application/json');
  return response;
}
