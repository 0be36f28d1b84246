import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numbered } from './groups.ts';
import { findingKinds, reviewEffect } from './review.ts';
import { summarise } from './summarise.ts';
import { mergedEffect } from './summary.ts';
import { effectWith } from './testing/corpus.ts';

const at = '2026-03-02T10:00:00Z';
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function row(id, before, after, more = {}) {
  const key = { id: String(id) };
  const action = before ? (after ? 'update' : 'delete') : 'insert';
  const sides = { before: before && { ...key, ...before }, after: after && { ...key, ...before, ...after } };
  return { table: 'items', action, cause: 'step', key, ...sides, ...more };
}

function review(rows, { marks, context, ...effect } = {}) {
  return reviewEffect({ ...effectWith(rows, { items: marks }), ...effect }, numbered(rows), {
    at,
    ...context,
  });
}

const said = (...given) => review(...given).findings.map(({ level, text }) => `${level}: ${text}`);

describe('one value', () => {
  test.each([
    ['price', '12.50', '125.00', 'price becomes 10 times larger in 1 row'],
    ['price', '4125.00', '412.50', 'price becomes 10 times smaller in 1 row'],
    ['price', '12.50', '-12.50', 'price changes sign in 1 row'],
    ['price', '12.50', '0.00', 'price becomes zero in 1 row'],
    ['price', '12.50', '12,50', 'price has a comma for a decimal point in 1 row'],
    ['email', 'a@b.example', null, 'email is emptied in 1 row'],
    ['email', 'a@b.example', 'a.b.example', 'email is no longer an e-mail address in 1 row'],
    ['phone', '07700900123', '7700900123', 'phone loses its leading zero in 1 row'],
    ['due_on', '2026-03-01', '2062-03-01', 'due_on is set to a date far away in 1 row'],
    ['options', '{"a":1,"b":{"c":2}}', '{"a":1}', 'options loses the JSON key b.c in 1 row'],
    ['name', 'Ann', 'undefined', 'name holds what a failing program writes in 1 row'],
    ['name', 'Ann', 'Bea ', 'name has a stray space or line end at its end in 1 row'],
    ['name', 'Ann', 'B\u200Bea', 'name has an invisible character (U+200B) in 1 row'],
    ['name', 'Ann', 'Bea\u202E', 'name has a mark that changes the direction of text (U+202E) in 1 row'],
    ['name', 'Ann', 'RenÃ©e', 'name has letters garbled by a wrong encoding in 1 row'],
    ['name', 'Ann', 'B\u0435a', 'name has a look-alike, the Cyrillic letter “е” (U+0435), in 1 row'],
    ['name', 'Ann', 'Сер\u006Fва', 'name has a look-alike, the Latin letter “o” (U+006F), in 1 row'],
    [
      'email',
      'a@b.example',
      'a@\u0430\u0440\u0440.example',
      'email has a look-alike, the Cyrillic letter “а” (U+0430), in 1 row',
    ],
    [
      'email',
      'a@modern.example',
      'b@rnodern.example',
      'email has the domain “rnodern.example”, which only looks like “modern.example”, in 1 row',
    ],
    ['login', 'paul', 'pau1', 'login looks the same as before, and is not, in 1 row'],
  ])('warns of %s from %j to %j', (column, before, after, text) => {
    expect(said([row(1, { [column]: before }, { [column]: after })])).toEqual([`warning: ${text}`]);
  });

  test.each([
    ['price', '12.50', '19.99'],
    ['stock', '1', '12'],
    ['stock', '3', '0'],
    ['owner_id', '7', '9000'],
    ['phone', '07700900123', '+44 7700 900123'],
    ['checked_on', '2011-01-01', '2026-03-02'],
    ['ends_on', '2026-01-01', '9999-12-31'],
    ['options', '{"a":1,"b":null}', '{"a":2,"b":{"c":1},"d":[]}'],
    ['name', 'Ann ', 'Ann'],
    ['name', 'B\u0435a', 'Bea'],
    ['email', 'a@b.example', 'jörg@müller.example'],
    ['email', 'a@b.example', 'иван@почта.example'],
    ...[
      'Işıl Yıldız',
      'Ольга Smith',
      '山田Taro',
      'Νίκος',
      'علی\u200Cرضا',
      'דנה\u200F 5',
      '5μm',
      'Merci\u00A0!',
    ].map((name) => ['name', 'Ann', name]),
    ...['❤️', '👩🏽‍💻', '🏳️‍🌈', '1️⃣', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'].map((emoji) => ['name', 'Ann', `Ann ${emoji}`]),
  ])('finds nothing in %s from %j to %j', (column, before, after) => {
    expect(said([row(1, { [column]: before }, { [column]: after })])).toEqual([]);
  });

  test('a flag does not excuse the tags that follow it', () => {
    expect(said([row(1, null, { name: '🏴\u{E0070}\u{E0061}\u{E0079}\u{E007F}' })])).toEqual([
      expect.stringContaining('U+E0070'),
    ]);
  });
});

describe('patterns', () => {
  test.each([
    ['× 1.1', (n) => [(10 + n * 1.37).toFixed(2), ((10 + n * 1.37).toFixed(2) * 1.1).toFixed(2)]],
    ['+ 25', (n) => [`${100 + n * 7}`, `${125 + n * 7}`]],
    ['set to “paid”', (n) => [`state ${n}`, 'paid']],
    ['7 days later', (n) => [`2026-03-${10 + (n % 12)}`, `2026-03-${17 + (n % 12)}`]],
    [
      '1 month later',
      (n) =>
        n === 0 ? ['2026-01-31', '2026-02-28'] : [`2026-0${1 + (n % 5)}-11`, `2026-0${2 + (n % 5)}-11`],
    ],
    ['in lower case', (n) => [`Name${n}`, `name${n}`]],
    ['has “old” replaced by “new”', (n) => [`u${n}@old.example`, `u${n}@new.example`]],
    ['has a.b set to true', (n) => [`{"n":${n},"a":{"b":false}}`, `{"n":${n},"a":{"b":true}}`]],
  ])('%s is named, and the row that breaks it stands apart', (text, pair) => {
    const rows = many(30, (n) =>
      row(n, { value: pair(n)[0] }, { value: n === 17 ? pair(4)[0] : pair(n)[1] }),
    );
    const [{ patterns, exceptions }] = review(rows).groups;
    expect(patterns).toMatchObject([{ rows: { length: 29 }, changes: [{ column: 'value', text }] }]);
    expect(exceptions.map(({ index }) => index)).toEqual([17]);
  });

  test('a row of another customer, and one in which another column changes too', () => {
    const rows = many(12, (n) =>
      row(
        n,
        { customer_id: n === 2 ? '8' : '7', state: 'new', name: 'a' },
        { state: 'paid', name: n === 5 ? 'b' : 'a' },
      ),
    );
    expect(said(rows)).toEqual([
      'warning: name also changes in 1 row, and not in the other 11',
      'warning: customer_id is 8 in 1 row, and 7 in the other 11',
    ]);
  });

  test('a replaced word that also stands elsewhere in one row makes no exception', () => {
    const text = (n, days) => ({ text: `Shelf ${n} is sent in ${days} days.` });
    expect(said(many(6, (n) => row(n, text(n, '5'), text(n, 'three'))))).toEqual([]);
  });

  test('every row is in one pattern or is an exception, whatever the values', () => {
    const cell = fc.oneof(
      fc.constantFrom(null, '', '0', '-1', '1e400', '2026-02-30', '{}', '[1]'),
      fc.string({ unit: 'binary' }),
      fc.integer().map(String),
    );
    const side = fc.record({ a: cell, status: cell, constructor: cell });
    const pairs = fc.array(
      fc.oneof(fc.tuple(side, side), fc.tuple(fc.constant(null), side), fc.tuple(side, fc.constant(null))),
      { maxLength: 40, size: 'max' },
    );
    fc.assert(
      fc.property(pairs, (given) => {
        const whole = review(given.map(([before, after], id) => row(id, before, after)));
        const placed = whole.groups.flatMap(({ patterns, exceptions }) => [
          ...patterns.flatMap(({ rows }) => rows),
          ...exceptions,
        ]);
        expect(placed.map(({ index }) => index).sort((a, b) => a - b)).toEqual(
          given.map((_, index) => index),
        );
        expect(summarise(whole).groups).toHaveLength(whole.groups.length);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('beyond the values', () => {
  const gone = row(1, { name: 'Ann' }, null);
  const following = (count, cause, after = null) =>
    many(count, (n) => row(n, { item_id: '1' }, after, { table: 'lines', cause }));
  const audit = row(9, null, { was: 'Ann ' }, { table: 'audit', cause: 'trigger' });
  const gap = { table: 'audit', rows: 1, why: 'A trigger adds them.' };
  const paid = row(1, { amount: '900.00' }, { amount: '950.00' });
  const earlier = { writes: 5, most_rows: 2, largest: [{ table: 'items', column: 'amount', value: 80 }] };

  test.each([
    [
      'an audit row and a clock',
      [row(1, { at: '2001-01-01' }, { at: '2099-01-01' }, { set_when_run: ['at'] }), audit],
      { revert_leaves: [gap] },
      [],
    ],
    [
      'a small cascade',
      [gone, ...following(3, 'cascade')],
      {},
      ['note: A foreign key also deletes 3 rows from lines'],
    ],
    [
      'a large cascade',
      [gone, ...following(66, 'cascade')],
      {},
      ['warning: A foreign key also deletes 66 rows from lines'],
    ],
    [
      'SET NULL',
      [gone, ...following(2, 'cascade', { item_id: null })],
      {},
      ['note: A foreign key also changes 2 rows in lines'],
    ],
    [
      'a trigger that deletes',
      [gone, ...following(1, 'trigger')],
      {},
      ['warning: A trigger also deletes 1 row from lines'],
    ],
    [
      'every row',
      [gone, row(2, { name: 'Bea' }, null)],
      { marks: { every_row: true } },
      ['warning: Every row of items is deleted: all 2 rows'],
    ],
    [
      'unseen rows',
      [gone],
      { unseen: [{ ...gap, rows: null }] },
      ['warning: It also changes some rows of audit that cannot be shown. A trigger adds them.'],
    ],
    [
      'what a revert leaves',
      [gone],
      { revert_leaves: [gap] },
      ['warning: A revert would leave 1 row of audit. A trigger adds them.'],
    ],
    [
      'a column that a revert does not restore',
      [gone],
      { revert_leaves: [{ ...gap, table: 'items', columns: ['created_at'] }] },
      ['warning: A revert would not restore created_at in 1 row of items'],
    ],
    [
      'a request',
      [],
      { context: { requests: 1 } },
      ['warning: A request cannot be taken back once it is sent'],
    ],
    [
      'a sensitive column',
      [paid],
      { marks: { sensitive: ['amount'] } },
      ['warning: amount, which is marked as sensitive, is set in 1 row of items'],
    ],
    [
      'a larger value than before',
      [paid],
      { context: { earlier } },
      [
        'warning: amount is far larger in 1 row than in the last 5 writes of this kind, which wrote at most 80',
      ],
    ],
    ['too few writes to compare with', [paid], { context: { earlier: { ...earlier, writes: 2 } } }, []],
  ])('%s', (_name, rows, options, findings) => {
    expect(said(rows, options)).toEqual(findings);
  });

  test('policy is given each kind once, worst first', () => {
    const rows = [row(1, { a: 'x', b: 'y' }, { a: 'x ', b: 'y ' }), ...following(1, 'cascade')];
    expect(findingKinds(effectWith(rows), rows, { at })).toEqual(['text', 'cascade']);
  });

  test('a batch is one effect, in which two writes can meet at a row', () => {
    const effect = mergedEffect([effectWith([paid]), effectWith([paid])]);
    const rows = numbered(effect.rows).map((each) => ({ ...each, write: `WR-${each.index}` }));
    expect(summarise(reviewEffect(effect, rows, { at }))).toMatchObject({
      groups: [{ count: 2 }],
      findings: [{ kind: 'overlap', writes: ['WR-0', 'WR-1'] }],
    });
  });
});
