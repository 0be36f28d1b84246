import type { FastifyRequest } from 'fastify';
import type { operations } from '#generated/api.ts';
import type { Change, OperationId, Reader } from './context.ts';
import type { Upload } from './http/uploads.ts';
import { runCommand, type Exchange } from './pipeline.ts';

type JsonOf<Message> = Message extends { content: { 'application/json': infer Body } } ? Body : never;
type Responses<Id extends OperationId> = operations[Id]['responses'];
type RequestBody<Id extends OperationId> = JsonOf<operations[Id]['requestBody']>;

/** A request, already validated against openapi.yaml. A body that is not JSON arrives as a file. */
export interface Input<Id extends OperationId> {
  params: NonNullable<operations[Id]['parameters']['path']>;
  query: NonNullable<operations[Id]['parameters']['query']>;
  body: [RequestBody<Id>] extends [never] ? Upload : RequestBody<Id>;
}

export type Output<Id extends OperationId> = JsonOf<
  Responses<Id>[Extract<keyof Responses<Id>, 200 | 201 | 202>]
>;

export interface Handler {
  operationId: OperationId;
  handle: (exchange: Exchange) => Promise<unknown>;
}

function inputOf<Id extends OperationId>({ params, query, body }: FastifyRequest): Input<Id> {
  return { params, query, body } as Input<Id>;
}

export function query<Id extends OperationId>(
  operationId: Id,
  read: (reader: Reader, input: Input<Id>) => Promise<Output<Id>> | Output<Id>,
): Handler {
  return { operationId, handle: async ({ reader, request }) => read(reader, inputOf(request)) };
}

interface CommandOptions<Id extends OperationId> {
  /** What a repeat receives, where the first response holds a secret that must not be stored. */
  repeatAs?: (first: Output<Id>) => Output<Id>;
  /** Encrypts the receipt. Even the hash of such a request would let a thief of the store test a guess. */
  isSecret?: boolean;
}

export function command<Id extends OperationId>(
  operationId: Id,
  run: (change: Change, input: Input<Id>) => Promise<Output<Id>>,
  options: CommandOptions<Id> = {},
): Handler {
  return {
    operationId,
    handle: (exchange) =>
      runCommand(exchange, {
        operationId,
        run: (change) => run(change, inputOf(exchange.request)),
        ...options,
      }),
  };
}

/** A command that first needs slow or outside work, such as a dry run, which must stay out of the transaction. */
export function preparedCommand<Id extends OperationId, Prepared>(
  operationId: Id,
  prepare: (reader: Reader, input: Input<Id>) => Promise<Prepared>,
  run: (change: Change, input: Input<Id>, prepared: Prepared) => Promise<Output<Id>>,
  options: CommandOptions<Id> = {},
): Handler {
  return {
    operationId,
    handle(exchange) {
      const input = inputOf<Id>(exchange.request);
      return runCommand<Output<Id>, Prepared>(exchange, {
        operationId,
        prepare: (reader) => prepare(reader, input),
        run: (change, prepared) => run(change, input, prepared),
        ...options,
      });
    },
  };
}

/** For what is not a JSON read or a command: streams, files, cookies, redirects. */
export function rawRoute<Id extends OperationId>(
  operationId: Id,
  respond: (exchange: Exchange, input: Input<Id>) => Promise<unknown>,
): Handler {
  return { operationId, handle: (exchange) => respond(exchange, inputOf(exchange.request)) };
}
