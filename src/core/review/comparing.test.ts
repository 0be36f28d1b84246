import { expect, test } from 'vitest';
import { differencesOf } from './differences.ts';
import { groupsOf, numbered } from './groups.ts';
import { compareRows } from './revision.ts';
import { rowsCsv, searchRows, sortRows } from './row-list.ts';
import { effectWith } from './testing/corpus.ts';

const priced = (id, price, name = 'Lamp') => ({
  table: 'items',
  action: 'update',
  cause: 'step',
  key: { id },
  set_when_run: ['at'],
  before: { id, name, price: '1', at: 'then' },
  after: { id, name, price, at: `now ${price}` },
});

test('a revision is compared by key and field, wherever a row stands', () => {
  const earlier = [priced('1', '2'), priced('2', '2'), priced('3', '2')];
  expect(compareRows(earlier, [priced('0', '2'), priced('1', '2'), priced('2', '3')])).toMatchObject({
    added: { count: 1, first: [{ key: { id: '0' } }] },
    dropped: { count: 1, first: [{ key: { id: '3' } }] },
    altered: { count: 1, first: [{ row: { key: { id: '2' } }, columns: ['price'] }] },
    same: 1,
  });
});

test('new rows whose keys come from a sequence are known by their values', () => {
  const inserted = (id, name) => ({
    ...priced(id, '2'),
    action: 'insert',
    before: null,
    after: { id, name },
    set_when_run: ['id'],
  });
  expect(compareRows([inserted('1', 'a')], [inserted('1', 'b'), inserted('2', 'a')])).toMatchObject({
    added: { first: [{ after: { name: 'b' } }] },
    same: 1,
  });
});

test.each([
  [['a', 'b'], ['z', 'a', 'b'], [['#1', undefined, 'z']]],
  [['a', 'b', 'c'], ['a', 'c'], [['#2', 'b', undefined]]],
  [[{ sql: 'a', n: 1 }], [{ sql: 'b', n: 1 }], [['#1.sql', 'a', 'b']]],
  [
    [{ id: 1, n: 1 }],
    [{ id: 0 }, { id: 1, n: 2 }],
    [
      ['#1.id', undefined, 0],
      ['#2.n', 1, 2],
    ],
  ],
  [
    ['a', 'b'],
    ['b', 'a'],
    [
      ['#1', 'a', undefined],
      ['#2', undefined, 'a'],
    ],
  ],
  [
    { a: 1, b: {} },
    { b: [], a: '1' },
    [
      ['b', {}, []],
      ['a', 1, '1'],
    ],
  ],
  [{ a: 1, b: [] }, { b: [], a: 1 }, []],
])('%j becomes %j', (before, after, expected) => {
  expect(differencesOf(before, after).map((each) => [each.path.join('.'), each.before, each.after])).toEqual(
    expected,
  );
});

test('rows are searched, sorted and saved', () => {
  const rows = numbered([priced('1', '10', 'Café table'), priced('2', '-9.5', '=cmd()'), priced('3', null)]);
  const ids = (found) => found.map(({ key }) => key.id);
  expect(ids(searchRows(rows, ' TABLE cafe '))).toEqual(['1']);
  expect(ids(sortRows(rows, { column: 'price', isDescending: false }))).toEqual(['2', '1', '3']);
  expect(ids(sortRows(rows, { column: 'price', isDescending: true }))).toEqual(['1', '2', '3']);
  const [group] = groupsOf(effectWith(rows), rows);
  expect(rowsCsv(group, rows.slice(1)).split('\r\n')).toEqual([
    '\uFEFF"id","price (before)","price (after)","name","at"',
    `"2","1",-9.5,"'=cmd()","(set when it runs)"`,
    '"3","1",,"Lamp","(set when it runs)"',
    '',
  ]);
});
