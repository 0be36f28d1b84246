import { obstacleToIssuing } from '#core/access/token-rules.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Token } from '#generated/api.ts';
import { issueCredential } from '#server/platform/auth/credentials.ts';
import type { Reader } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { command, query } from '#server/platform/handlers.ts';
import { pageSize, toPage } from '#server/platform/paging.ts';
import { conflict, notFound, Problem } from '#server/platform/problem.ts';
import type { Tables } from '#server/platform/store/tables.ts';
import { requireRegistered } from '../register/retirement.ts';
import { readHolder } from './holders.ts';

function presentToken(row: Tables['credentials'], now: string): Token {
  const { id, principal_id, label, created_at, expires_at, revoked_at } = row;
  const unlessRevoked = expires_at !== null && expires_at <= now ? 'expired' : 'live';
  return {
    id,
    principal_id,
    label,
    created_at,
    expires_at,
    revoked_at,
    first_used_at: row.first_used_at ?? undefined,
    state: revoked_at ? 'revoked' : unlessRevoked,
  };
}

async function readToken({ db, now }: Reader, id: string): Promise<Token> {
  const row = await db
    .selectFrom('credentials')
    .selectAll()
    .where('id', '=', id)
    .where('kind', '=', 'token')
    .executeTakeFirst();
  return presentToken(row ?? notFound('token', id), now);
}

export const listTokens = query('listTokens', async ({ db, now }, { query: { principal_id, ...page } }) => {
  const place = (row: Tables['credentials']): string => row.created_at + row.id;
  let select = db
    .selectFrom('credentials')
    .selectAll()
    .where('principal_id', '=', principal_id)
    .where('kind', '=', 'token');
  if (page.cursor)
    select = select.where((row) => row(row('created_at', '||', row.ref('id')), '<', page.cursor ?? ''));
  const rows = await select
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(pageSize(page) + 1)
    .execute();
  const { items, next } = toPage(rows, page, place);
  return { items: items.map((row) => presentToken(row, now)), next };
});

export const issueToken = command(
  'issueToken',
  async (change, { body: { principal_id, label, expires_in_days } }) => {
    const { db, actor, now } = change;
    if (principal_id !== actor.id) await change.requireRole('admin');
    const holder = await readHolder(change, principal_id);
    if (obstacleToIssuing(actor, holder)) {
      throw new Problem(
        403,
        'would_impersonate',
        `With this token you could act as ${holder.name}. People issue their own.`,
        { holders: [] },
      );
    }
    if (holder.kind === 'agent') await requireRegistered(db, holder);
    if (holder.disabled_at) conflict('disabled', `${holder.name} is disabled.`);

    const { id, secret } = await issueCredential(change, {
      principalId: holder.id,
      kind: 'token',
      label: label.trim(),
      expiresAt: expires_in_days === undefined ? undefined : secondsAfter(now, expires_in_days * 86_400),
    });
    return { token: await readToken(change, id), secret };
  },
  { repeatAs: (first) => ({ ...first, secret: null }) },
);

export const revokeToken = command('revokeToken', async (change, { params: { id } }) => {
  const { principal_id, revoked_at } = await readToken(change, id);
  if (principal_id !== change.actor.id) await change.requireRole('admin');
  if (!revoked_at) {
    await change.db.updateTable('credentials').set({ revoked_at: change.now }).where('id', '=', id).execute();
    await recordAccessChange(change, { type: 'token', id }, 'revoke', { principal_id });
  }
  return readToken(change, id);
});
