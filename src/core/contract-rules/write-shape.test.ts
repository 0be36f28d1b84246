import { expect, test } from 'vitest';
import { shapeOf, whereId } from '../writes/testing/examples.ts';
import { check } from './write-shape.ts';

const where = whereId(1);

test.each([
  [{ action: 'delete' }, 'step_complete /steps/0/where'],
  [{ action: 'delete', where, values: { holder: 'X' } }, 'step_complete /steps/0/values'],
  [{ action: 'update', where }, 'step_complete /steps/0/values'],
  [{ action: 'update', where, values: { id: 2 } }, 'key_is_stable /steps/0/values/id'],
  [{ action: 'insert', values: { holder: 'X' } }, 'key_is_stable /steps/0/values/id'],
  [{ action: 'delete', where: whereId([1]) }, 'list_for_in /steps/0/where/0/value'],
  [
    { action: 'delete', where: whereId({ param: 'constructor' }) },
    'parameter_declared /steps/0/where/0/value',
  ],
  [{ action: 'delete', where, count: 'size(params.ids)' }, 'count_expression /steps/0/count'],
  [{ action: 'delete', where, count: '"one"' }, 'count_expression /steps/0/count'],
  [{ method: 'POST', path: '/letters/{id}' }, 'parameter_declared /steps/0/path'],
])('refuses the step %j', (step, expected) => {
  expect(check(shapeOf([step])).map(({ rule, pointer }) => `${rule} ${pointer}`)).toEqual([expected]);
});

test('refuses a request inside a transaction', () => {
  expect(check(shapeOf([{ method: 'POST', path: '/letters' }], { form: 'A' }))).toMatchObject([
    { rule: 'form_fits_steps' },
  ]);
});
