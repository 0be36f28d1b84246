import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deterministicFaults } from './compare.ts';

const faults = (oracle, output, rest = {}) =>
  deterministicFaults({ id: 'x', input: { n: 2 }, oracle, ...rest }, output);

it.each([
  [{ b: 1 }, { b: 1, extra: 2 }, {}, true],
  [null, undefined, {}, false],
  ['410.00', 410, {}, false],
  ['410.00', 410, { absolute: 0 }, true],
  [1, 1.1, { absolute: 0.1 }, true],
  ['1.00', '1.11', { absolute: 0.1 }, false],
  [0, '', { absolute: 1 }, false],
  [0, null, { absolute: 1 }, false],
  [-200, -202, { relative: 0.01 }, true],
  [-200, -203, { relative: 0.01 }, false],
  ['Flood', 'flood', {}, false],
  [{ name: 'Flood' }, { name: 'flood' }, { ignore_case: true }, true],
  [[1, 2], [2, 1], {}, false],
  [[1], [1, 2], {}, false],
  [[1, 1], [1, 2], { ignore_order: true }, false],
  [[{}, { a: 1 }], [{ a: 1 }, { a: 2 }], { ignore_order: true }, true],
])('%j against %j with %j passes: %s', (expected, actual, tolerance, passes) => {
  expect(
    faults({ a: expected }, { a: actual }, { tolerances: [{ path: '/a', ...tolerance }] }).length === 0,
  ).toBe(passes);
});

it.each([
  [{ kind: 'contains', path: '/text', value: 'flood' }, []],
  [{ kind: 'contains', path: '/tools', value: 'check' }, ['Tools should contain "check".']],
  [
    { kind: 'excludes', path: '/text', value: 'flood', title: 'Dry' },
    ['Dry: Text should not contain "flood".'],
  ],
  [{ kind: 'excludes', path: '/none', value: 'x' }, ['None is missing, and should be text or a list.']],
  [{ kind: 'expression', expression: 'output.count == input.n + 1 && output.count > 2.5' }, []],
  [
    { kind: 'expression', expression: 'output.none == 1' },
    [expect.stringContaining('could not be evaluated')],
  ],
  [{ kind: 'expression', expression: "output.text.matches('(?i)FLOOD')" }, []],
  [{ kind: 'expression', expression: 'output.count' }, [expect.stringContaining('neither true nor false')]],
])('checks %j', (check, expected) => {
  expect(faults({}, { text: 'a flood', tools: ['check-covers'], count: 3 }, { checks: [check] })).toEqual(
    expected,
  );
});

it('passes any list against itself reversed, when order is ignored', () => {
  const tolerances = [{ path: '/a', ignore_order: true }];
  fc.assert(
    fc.property(
      fc.array(fc.jsonValue({ maxDepth: 2 })),
      (a) => faults({ a }, { a: a.toReversed() }, { tolerances }).length === 0,
    ),
  );
});
