import { expect, test } from 'vitest';
import { bindSteps, checkArguments } from './parameters.ts';
import { consequenceOf } from './consequence.ts';
import { changedColumns, stepText } from './preview.ts';
import { premiumPacket, shapeOf, whereId } from './testing/examples.ts';

test.each([
  [
    { action: 'insert', values: { id: 7, holder: "O'Neil" } },
    `INSERT INTO "policies" ("holder", "id")\nVALUES ('O''Neil', 7);`,
  ],
  [
    { action: 'delete', table: 'old.policies', where: whereId(null) },
    'DELETE FROM "old"."policies"\nWHERE "id" IS NULL;',
  ],
  [
    { action: 'delete', where: [{ column: 'id', is: 'in', value: [] }] },
    'DELETE FROM "policies"\nWHERE 1 = 0;',
  ],
  [{ method: 'POST', path: '/letters/{name}' }, 'POST /letters/a%2Fb%3F'],
])('shows %j', (step, text) => {
  expect(bindSteps(shapeOf([step]), { name: 'a/b?' }).map(stepText)).toEqual([text]);
});

test('says what a packet does', () => {
  const packet = premiumPacket();
  expect(consequenceOf(packet)).toBe('update 2 rows in policies');
  expect(changedColumns(packet.changes[0].rows[0])).toEqual(['premium']);
});

test('binds parameters at any depth of a body, and sends a decimal as a number only if it keeps its digits', () => {
  const body = {
    refund: { amount: { param: 'amount', as: 'number' }, lines: [{ note: { param: 'amount' }, vat: 0.2 }] },
  };
  const shape = shapeOf([{ method: 'POST', path: '/refunds', body }], {
    parameters: { amount: { type: 'decimal' } },
  });
  expect(bindSteps(shape, { amount: '412.50' })[0].body).toEqual({
    refund: { amount: 412.5, lines: [{ note: '412.50', vat: 0.2 }] },
  });
  expect(checkArguments(shape, { amount: '412.50' })).toEqual([]);
  expect(checkArguments(shape, { amount: '12345678901234567.89' })).toMatchObject([
    { message: 'has more digits than a JSON number keeps' },
  ]);
});
