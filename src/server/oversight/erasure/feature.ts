import { hashJson } from '#core/json/hash.ts';
import { Mentions, wordsInValue } from '#core/text/mentions.ts';
import { countOf } from '#core/text/words.ts';
import type { Erasure, ErasureTerms } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import type { Change } from '#server/platform/context.ts';
import { encrypt } from '#server/platform/encryption.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, preparedCommand, query, type Input } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import {
  addToInbox,
  decisionAmong,
  readInboxItem,
  selectCase,
  type InboxDecider,
} from '#server/work/index.ts';
import { runErasures } from './run.ts';
import { findingsIn, searchStore } from './search-store.ts';
import { advanceErasure, findErasure, presentErasure, recordErasure, termsWithValues } from './stored.ts';
import { migrations } from './tables.ts';

const SHORTEST_VALUE = 3;

async function checkedTerms(
  db: Database,
  { reason, older_than_days, ...given }: ErasureTerms,
): Promise<ErasureTerms> {
  const values = [...new Set(given.values?.map((value) => value.trim()))];
  const cases = [...new Set(given.cases?.map((id) => id.trim().toUpperCase()))];
  if (Boolean(older_than_days) === values.length + cases.length > 0)
    badField(
      '/values',
      'one_kind',
      older_than_days ? 'cannot be given together with an age' : 'or cases must say what to erase',
    );
  if (
    values.some(
      (value) => wordsInValue(value).join('').length < (/^\p{ASCII}*$/u.test(value) ? SHORTEST_VALUE : 2),
    )
  )
    badField(
      '/values',
      'too_short',
      `must each have ${SHORTEST_VALUE} letters or digits, or they would match too much`,
    );
  for (const id of cases)
    if ((await selectCase(db, { id })).length === 0)
      badField('/cases', 'unknown_case', `has ${id}, which is not a case`);
  return {
    reason: new Mentions(values).eraseFrom(reason.trim(), false),
    older_than_days,
    ...(values.length > 0 && { values }),
    ...(cases.length > 0 && { cases }),
  };
}

const request = preparedCommand(
  'requestErasure',
  async (reader, { body }) => {
    const terms = await checkedTerms(reader.db, body);
    return { terms, found: findingsIn(await searchStore(reader, terms)) };
  },
  async (change, _input, { terms: { values, ...terms }, found }) => {
    const { db, actor, now, services } = change;
    const id = await change.nextId('ER');
    await insertRows(db, 'erasures', {
      id,
      position: (await recordErasure(change, id, 'request')).seq_no,
      row_version: 1,
      state: 'waiting',
      terms: JSON.stringify(terms),
      secret: values && encrypt(services, JSON.stringify(values)),
      found: JSON.stringify(found),
      erased_cases: 0,
      must_compact: 0,
      requested_by: actor.id,
      requested_at: now,
    });
    const days = terms.older_than_days;
    const title = days
      ? `Erase cases ${countOf(days, 'day')} after they end`
      : `Erase a person’s data from ${countOf(found.case_count, 'case')}`;
    await addToInbox(change, {
      id,
      title,
      kind: 'erasure',
      role: 'approver',
      risk: 'high',
      row_version: 1,
      artefact_hash: hashJson(terms),
    });
    return presentErasure(db, await findErasure(db, id));
  },
  { isSecret: true },
);

async function decide(
  change: Change,
  id: string,
  { decision, row_version }: Input<'decideErasure'>['body'],
): Promise<Erasure> {
  const row = await findErasure(change.db, id);
  await requireSecondPerson(change, row.requested_by, 'approver');
  if (row.state !== 'waiting') conflict('wrong_state', `${id} is already ${row.state}.`);
  requireCurrent(row, { row_version });
  const state = (JSON.parse(row.terms) as ErasureTerms).older_than_days ? 'standing' : 'running';
  const outcome =
    decision === 'approve' ? ({ state } as const) : ({ state: 'rejected', secret: null } as const);
  return presentErasure(
    change.db,
    await advanceErasure(change, id, decision, { ...outcome, decided_by: change.actor.id }),
  );
}

const decideFromInbox: InboxDecider = async (change, id, { decision: given, ...shown }) => {
  const decision = decisionAmong(['approve', 'reject'], given, 'an erasure');
  requireCurrent(await readInboxItem(change.db, id), shown);
  return decide(change, id, { ...shown, decision });
};

const withdraw = command('withdrawErasure', async (change, { params: { id }, body }) => {
  const row = await findErasure(change.db, id);
  if (!['waiting', 'running', 'standing'].includes(row.state))
    conflict('wrong_state', `${id} is already ${row.state}.`);
  requireCurrent(row, body);
  return presentErasure(
    change.db,
    await advanceErasure(change, id, 'withdraw', { state: 'withdrawn', secret: null }),
  );
});

const list = query('listErasures', async ({ db }, { query: page }) => {
  const { items, next } = await newestFirst(db.selectFrom('erasures').selectAll(), 'position', page);
  return { items: await Promise.all(items.map((row) => presentErasure(db, row))), next };
});

const get = query('getErasure', async ({ db, services }, { params }) => {
  const row = await findErasure(db, params.id);
  return { ...(await presentErasure(db, row)), terms: termsWithValues(services, row) };
});

export const feature: Feature = {
  migrations,
  handlers: [
    list,
    get,
    request,
    command('decideErasure', (change, { params, body }) => decide(change, params.id, body)),
    withdraw,
  ],
  inboxDeciders: { erasure: decideFromInbox },
  jobs: [runErasures],
};
