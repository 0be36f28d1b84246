import { createHash, type Hash } from 'node:crypto';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { LIMITS } from '#core/service/limits.ts';
import { bodyTooLarge, Busy, Problem } from '../problem.ts';
import { withSpooled, type Spooled } from '../spool.ts';

export interface Upload extends Spooled {
  hash: string;
}

const SILENCE_MS = 60_000;

/** The routes of `scope` read their own bodies, through `Uploads`. */
export function leaveBodiesUnread(scope: FastifyInstance): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', (_request, _stream, done) => done(null));
}

function refuseIfTooLarge(reply: FastifyReply, size: number): void {
  if (size <= LIMITS.fileBytes) return;
  reply.header('Connection', 'close');
  throw bodyTooLarge(LIMITS.fileBytes);
}

async function* chunksOf(reply: FastifyReply, hash: Hash): AsyncGenerator<Buffer> {
  const { raw } = reply.request;
  // A sender that has gone without a word would keep its place for ever.
  const silence = setTimeout(() => raw.destroy(), SILENCE_MS);
  let size = 0;
  try {
    for await (const chunk of raw.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      refuseIfTooLarge(reply, (size += chunk.length));
      hash.update(chunk);
      silence.refresh();
      yield chunk;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(400, 'invalid_request', 'The upload was cut off.');
  } finally {
    clearTimeout(silence);
  }
}

/** Takes files in to disk as they arrive, so that neither many senders nor slow ones hold memory. */
export class Uploads {
  /** The caller of each one under way. */
  readonly #callers: string[] = [];

  constructor(private readonly folder: string) {}

  async receive<Result>(
    reply: FastifyReply,
    callerId: string,
    use: (upload: Upload) => Promise<Result>,
  ): Promise<Result> {
    refuseIfTooLarge(reply, Number(reply.request.headers['content-length'] ?? 0));
    if (this.#callers.length >= LIMITS.uploads)
      throw new Busy(`The limit of ${LIMITS.uploads} uploads at once is reached.`);
    if (this.#callers.filter((id) => id === callerId).length >= LIMITS.uploadsOfCaller)
      throw new Busy(`You have reached the limit of ${LIMITS.uploadsOfCaller} uploads at once.`);

    this.#callers.push(callerId);
    try {
      const hash = createHash('sha256');
      return await withSpooled(this.folder, chunksOf(reply, hash), (spooled) =>
        use({ ...spooled, hash: hash.digest('hex') }),
      );
    } finally {
      this.#callers.splice(this.#callers.indexOf(callerId), 1);
    }
  }
}
