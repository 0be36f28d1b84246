import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { canonicalJson, hashJson } from './hash.ts';
import * as browser from './sha256.browser.ts';
import * as node from './sha256.node.ts';
import { decodeUtf8, parseStrictJson } from './strict-json.ts';

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

describe('strict JSON', () => {
  it.each([
    ['{"a":{"b":1,"b":2}}', 'duplicate_key', '/a/b'],
    ['{"a/b":1,"a\\u002fb":2}', 'duplicate_key', '/a~1b'],
    ['{"t":["ok","\\ud800"]}', 'lone_surrogate', '/t/1'],
    ['{"\\udc00":1}', 'lone_surrogate', ''],
    ['{"id":9007199254740993}', 'inexact_number', '/id'],
    ['{"id":-9007199254740993.0}', 'inexact_number', '/id'],
    ['[9223372036854775808]', 'inexact_number', '/0'],
    ['[1e400]', 'inexact_number', '/0'],
    ['[1e-400]', 'inexact_number', '/0'],
    ['{"amount":12345678901234567.89}', 'inexact_number', '/amount'],
    ['[1234567890123456.78]', 'inexact_number', '/0'],
    ['[1.000000000000000001]', 'inexact_number', '/0'],
    ['[9007199254740993e0]', 'inexact_number', '/0'],
    [`[0.${'3'.repeat(200)}]`, 'inexact_number', '/0'],
    [nested(65), 'too_deep', '/0'.repeat(64)],
    ['{"a":1,}', 'syntax', ''],
    ['{} // note', 'syntax', ''],
    ['{} {}', 'syntax', ''],
    ['', 'syntax', ''],
  ])('refuses %s as %s', (text, fault, pointer) => {
    expect(() => parseStrictJson(text)).toThrow(expect.objectContaining({ fault, pointer }));
  });

  it.each(['9007199254740992', '9223372036854776000', '100000000000000000000000', '1E30', '0.1', nested(64)])(
    'accepts %s',
    (text) => expect(parseStrictJson(text)).toEqual(JSON.parse(text)),
  );

  // As C's %.17g, Java and Python's Decimal print doubles. The second is a tie, which C rounds to even.
  it.each([
    '0.10000000000000001',
    '2.9802322387695312e-08',
    '4.9E-324',
    '0.1000000000000000055511151231257827021181583404541015625',
    '82.500000000000000000',
    '-0.0',
  ])('accepts the correct print %s', (text) => expect(parseStrictJson(text)).toBe(Number(text)));

  it('accepts any double, printed with any number of digits that tells it apart', () => {
    const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
    fc.assert(
      fc.property(doubles, fc.integer({ min: 16, max: 40 }), (value, digits) => {
        expect(parseStrictJson(value.toExponential(digits))).toBe(value || 0);
      }),
    );
  });

  it('rounds a decimal only when asked to, and an integer never', () => {
    expect(parseStrictJson('333333333.33333329', { roundDecimals: true })).toBe(333333333.3333333);
    expect(() => parseStrictJson('9007199254740993', { roundDecimals: true })).toThrow('as a string');
  });

  it('drops a byte-order mark and refuses bytes that are not UTF-8', () => {
    expect(decodeUtf8(Buffer.from('\ufeff{}'))).toBe('{}');
    expect(() => decodeUtf8(Buffer.from('"é"', 'latin1'))).toThrow('UTF-8');
  });

  it('reads back every canonical form with its hash unchanged', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        expect(hashJson(parseStrictJson(canonicalJson(value)))).toBe(hashJson(value));
      }),
    );
  });
});

describe('hashing', () => {
  it('sorts keys as text, not as JavaScript does', () => {
    expect(canonicalJson({ 2: 'b', 10: 'a' })).toBe('{"10":"a","2":"b"}');
  });

  it('gives the same digest in the browser and on the server', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => browser.sha256Hex(text) === node.sha256Hex(text)),
    );
  });
});
