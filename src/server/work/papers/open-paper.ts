import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Principal } from '#core/access/can.ts';
import { sha256Hex } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { LedgerRecord, Paper } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { command, query, rawRoute } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import type { Exchange } from '#server/platform/pipeline.ts';
import { Problem } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { transact } from '#server/platform/transact.ts';
import { recordOnCase } from '../cases/cards.ts';
import { findContent, partsOf } from './contents.ts';
import { readPaper, readVisiblePaper } from './queries.ts';

const TOKEN_LIFETIME_S = 60;
/** An expired token is kept this long, so that its holder is told that it expired. */
const TOKEN_MEMORY_S = 86_400;

function recordAccess(
  change: Change,
  paper: Paper,
  kind: LedgerRecord['kind'],
  action: string,
): Promise<LedgerRecord> {
  return recordOnCase(change, paper.case, {
    kind,
    action,
    target: { type: 'paper', id: paper.id },
    versions: { paper: paper.version },
    hashes: { paper: paper.hash },
  });
}

/** Identifiers in it would reach an agent unmasked. One that stored the file has had them all along. */
function requireMayOpen(actor: Principal, { id, unsearched, author }: Paper): void {
  if (!unsearched || actor.kind === 'person' || actor.id === author.id) return;
  const detail = `${id} could not be searched for personal identifiers, so only people can open it. Ask one what it says.`;
  throw new Problem(403, 'paper_unsearched', detail);
}

/** Has the reply saved as a file, in a form that no browser will draw or run. */
export function asDownload(reply: FastifyReply, fileName: string): void {
  const name = encodeURIComponent(fileName).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  reply
    .type('application/octet-stream')
    .header('Content-Disposition', `attachment; filename*=UTF-8''${name}`)
    .header('Content-Security-Policy', "default-src 'none'; sandbox");
}

/** Content as the body of a reply. It is read from the store only as fast as it is taken. */
export async function streamOf(
  db: Database,
  reply: FastifyReply,
  { hash, bytes }: Pick<Paper, 'hash' | 'bytes'>,
): Promise<Readable> {
  const content = await findContent(db, hash);
  reply.header('Content-Length', content.parts > 0 ? bytes : content.content.length);
  return Readable.from(partsOf(db, content), { objectMode: false });
}

export const issueToken = command('issuePaperToken', async (change, { params, body }) => {
  const { db, actor, now } = change;
  const paper = await readVisiblePaper(change, params.id, body);
  requireMayOpen(actor, paper);
  const token = randomBytes(32).toString('base64url');
  const expires_at = secondsAfter(now, TOKEN_LIFETIME_S);
  await db.deleteFrom('paper_tokens').where('expires_at', '<', secondsAfter(now, -TOKEN_MEMORY_S)).execute();
  await insertRows(db, 'paper_tokens', {
    secret_hash: sha256Hex(token),
    paper_id: paper.id,
    version: paper.version,
    principal_id: actor.id,
    expires_at,
  });
  await recordAccess(change, paper, 'paper.token_issued', 'issue');
  return { token, expires_at, paper };
});

/** Records the opening, and only then sends the bytes. */
async function sendPaper(
  { reader: { db, actor, services }, reply }: Exchange,
  paper: Paper,
): Promise<Readable> {
  requireMayOpen(actor, paper);
  await transact(services, actor, async (change) => {
    const { seq_no, at } = await recordAccess(change, paper, 'paper.opened', 'open');
    await insertRows(change.db, 'paper_openings', {
      seq_no,
      at,
      paper_id: paper.id,
      version: paper.version,
      principal_id: actor.id,
    });
  });
  asDownload(reply, paper.file_name);
  return streamOf(db, reply, paper);
}

export const openPaper = rawRoute('openPaper', async (exchange, { params, query: { token } }) => {
  const { db, actor, now } = exchange.reader;
  const held = await db
    .selectFrom('paper_tokens')
    .select(['version', 'expires_at'])
    .where('secret_hash', '=', sha256Hex(token))
    .where('paper_id', '=', params.id)
    .where('principal_id', '=', actor.id)
    .executeTakeFirst();
  if (!held)
    throw new Problem(403, 'paper_token_invalid', `This token was not issued to you for ${params.id}.`);
  if (held.expires_at <= now) {
    const detail = `The token expired ${TOKEN_LIFETIME_S} seconds after it was issued. Ask for another.`;
    throw new Problem(410, 'paper_token_expired', detail);
  }
  return sendPaper(exchange, await readVisiblePaper(exchange.reader, params.id, held));
});

export const listOpenings = query('listPaperOpenings', async ({ db }, { params, query: page }) => {
  await readPaper(db, params.id);
  const select = db
    .selectFrom('paper_openings')
    .select(['seq_no', 'version', 'principal_id', 'at'])
    .where('paper_id', '=', params.id);
  const { items, next } = await newestFirst(select, 'seq_no', page);
  const actor = await actorsOf(
    db,
    items.map((row) => row.principal_id),
  );
  return { items: items.map(({ principal_id, ...row }) => ({ ...row, by: actor(principal_id) })), next };
});
