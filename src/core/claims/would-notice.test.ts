import { expect, it } from 'vitest';
import { reachOf } from './would-notice.ts';

const id = (value) => [{ column: 'id', is: '=', value }];
const premium = { connector: 'db', table: 'policies', where: id(1040), rows: [{ premium: '412.50' }] };
const gone = { ...premium, rows: [] };
const there = { ...premium, rows: [{ id: '1040' }] };
const health = { connector: 'quotes', path: '/health' };
const version = { connector: 'quotes', path: '/version', fields: { version: '4.2' } };

it.each([
  [premium, 'policy 1040', false, true],
  [premium, ' DB: Policies ', false, true],
  [{ ...premium, table: 'sales.policies' }, 'policies', false, true],
  [premium, 'policy 1041', false, false],
  [premium, 'orders 1040', false, false],
  [premium, 'src/refund.ts', false, false],
  [gone, 'policy 1040', false, false],
  [gone, 'policy 1040', true, true],
  [gone, 'orders', true, false],
  [there, 'policy 1040', false, false],
  [there, 'policy 1040', true, true],
  [health, 'quotes', false, false],
  [health, 'quotes', true, true],
  [version, 'quotes 4.2', false, true],
  [version, 'quotes 4.3', false, false],
  [version, 'billing', false, false],
])('%j on "%s", having differed: %s, covers: %s', (check, target, hasDiffered, covers) => {
  const reach = reachOf({ ...check, covers: ['edit'] }, [{ id: 'edit', target }], hasDiffered);
  expect([reach.covers, reach.misses.length]).toEqual(covers ? [['edit'], 0] : [[], 1]);
});
