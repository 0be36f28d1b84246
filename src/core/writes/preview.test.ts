import { expect, test } from 'vitest';
import { bindSteps } from './parameters.ts';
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
