import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { freshDatabaseUrl, hasPostgres } from '#testing/postgres.ts';
import { openPostgres } from './postgres.ts';
import { prepared } from './prepared.ts';
import { insertRows } from './rows.ts';
import { readSetting, writeSetting } from './settings.ts';

const read = (db, name) => readSetting(db, name);
const insert = (db, name, value = 'new') => insertRows(db, 'settings', { name, value });

it('fails only the write that broke a constraint, with its own cause, among those that share a commit', async () => {
  const { store } = (await startTestServer()).services;
  const outcomes = await Promise.allSettled([
    store.write((db) => insert(db, 'a')),
    store.write((db) => insert(db, 'b').then(() => insert(db, 'a'))),
    store.write((db) => insert(db, 'a').then(() => read(db, 'x'))),
    store.write((db) => insert(db, 'c')),
  ]);
  expect(outcomes.map(({ reason }) => reason && /unique/i.test(reason.message))).toEqual([
    undefined,
    true,
    true,
    undefined,
  ]);
  expect(await Promise.all(['a', 'b', 'c'].map((name) => read(store.db, name)))).toEqual([
    'new',
    undefined,
    'new',
  ]);
});

it('reads what the transaction has written, and nothing that it has undone', async () => {
  const { store } = (await startTestServer()).services;
  const seen = [];
  const look = async (db) => seen.push(await read(db, 'a'));
  await Promise.allSettled([
    store.write(async (db) => {
      await look(db);
      await insert(db, 'a');
      await look(db);
      await writeSetting(db, 'a', 'changed');
      await look(db);
      throw new Error('Undo it');
    }),
    store.write(look),
  ]);
  expect(seen).toEqual([undefined, 'new', 'changed', undefined]);
});

it('reads a change that was sent before an earlier read had been answered', async () => {
  const { store } = (await startTestServer()).services;
  const select = prepared([], (db) => db.selectFrom('settings').select('value').where('name', '=', 'a'));
  const add = prepared([], (db) => db.insertInto('settings').values({ name: 'a', value: 'new' }));
  const seen = await store.write(async (db) => {
    const [before] = await Promise.all([select(db, {}), add(db, {})]);
    return [before, await select(db, {})];
  });
  expect(seen).toEqual([[], [{ value: 'new' }]]);
});

it.runIf(hasPostgres)('answers the reads that wait for a connection before it closes', async () => {
  const engine = await openPostgres(await freshDatabaseUrl(), 1);
  const reads = Array.from({ length: 5 }, () => sql`select 1 as one`.execute(engine.reader));
  await Promise.race(reads);
  await engine.close();
  expect((await Promise.all(reads)).map(({ rows }) => rows)).toEqual(Array(5).fill([{ one: 1 }]));
});
