import { expect, test } from 'vitest';
import { consequenceOf, sentenceOf } from './consequence.ts';

/** Each tally is "cause action rows table". */
function packetOf(tallies, unseen = []) {
  const tables = tallies.map((tally) => {
    const [cause, action, rows, table] = tally.split(' ');
    return { table, counts: [{ cause, action, rows: Number(rows) }] };
  });
  return { steps: [{ kind: 'statement' }], counts: [1], effect: { tables, unseen } };
}

const request = { steps: [{ kind: 'http', method: 'POST', path: '/jobs' }], counts: [1] };

test.each([
  [
    packetOf(['step update 5000 products']),
    'Updates 5,000 rows in products.',
    'update 5,000 rows in products',
  ],
  [
    packetOf(['cascade delete 14 orders', 'step delete 1 customers', 'cascade delete 52 lines']),
    'Deletes 1 row from customers, and with it deletes 14 rows from orders and 52 from lines.',
    'delete 67 rows from 3 tables',
  ],
  [
    packetOf(['step update 2 a', 'trigger insert 2 audit', 'cascade delete 9 b']),
    'Updates 2 rows in a, and with them deletes 9 rows from b and inserts 2 rows into audit.',
    'change 13 rows in 3 tables (9 deleted)',
  ],
  [
    packetOf(['step delete 1 a'], [{ rows: 8 }]),
    'Deletes 1 row from a, and with it changes 8 more rows that cannot be shown.',
    'delete 1 row from a and change 8 more rows unseen',
  ],
  [
    [packetOf(['step update 1 a']), packetOf(['step update 2 a'])],
    'Updates 3 rows in a.',
    'update 3 rows in a',
  ],
  [packetOf([]), 'Changes no rows.', 'change no rows'],
  [request, 'Sends POST /jobs.', 'send POST /jobs'],
  [[request, request, request], 'Sends 3 requests.', 'send 3 requests'],
])('the sentence and the button count the same rows: %#', (packets, sentence, button) => {
  expect([sentenceOf(packets), consequenceOf(packets)]).toEqual([sentence, button]);
});
