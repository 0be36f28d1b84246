import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { sweep } from '#server/platform/sweep.ts';
import { decisionAmong, type InboxDecider } from '#server/work/index.ts';
import { decideException, requestException, revokeException, updateException } from './commands.ts';
import { listExceptions, LIVE_STATES, presentExceptions, readException } from './queries.ts';
import { migrations } from './tables.ts';

const get = query('getException', (reader, { params }) => readException(reader, params.id));

const decide = command('decideException', (change, { params, body }) =>
  decideException(change, params.id, body),
);

const decideFromInbox: InboxDecider = (change, id, { decision, ...shown }) =>
  decideException(change, id, {
    ...shown,
    decision: decisionAmong(['approve', 'reject'], decision, 'an exception'),
  });

const expireExceptions = sweep(
  'expire exceptions',
  async (reader) => {
    const due = reader.db
      .selectFrom('exceptions')
      .selectAll()
      .where('state', 'in', LIVE_STATES)
      .where('expires_at', '<=', reader.now);
    return presentExceptions(reader, await due.limit(100).execute());
  },
  async (change, exception) =>
    void (await updateException(change, exception, 'expire', { state: 'expired' })),
);

export const feature: Feature = {
  migrations,
  handlers: [listExceptions, get, requestException, decide, revokeException],
  inboxDeciders: { exception: decideFromInbox },
  jobs: [expireExceptions],
};
