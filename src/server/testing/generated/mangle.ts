import fc from 'fast-check';

const TEXTS = [
  ...[
    '',
    ' ',
    '\n',
    '\0',
    '%',
    '_',
    '*',
    '"',
    "'; --",
    '\\',
    '(',
    '[',
    'a OR',
    'a:b',
    'a-',
    '.',
    '~',
    '{{x}}',
    '$&',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'null',
    'NaN',
    '-1',
    '1e400',
    '99999999999999999999',
    '2147483648',
  ],
  ...['\u202egnp.exe', '\ufeff', 'İß', '👩‍👩‍👧', 'x'.repeat(199), 'é'.repeat(3000), '0'.repeat(64)],
  ...['2026-02-30', '2999-13-45', '0000-00-00', '9999-12-31'],
];
const TIMES = [
  '2026-01-01T00:00:00Z',
  '2099-01-01T00:00:00+14:00',
  '2016-12-31T23:59:60Z',
  '2030-06-30t23:59:59.999999999999999z',
  '0000-01-01T00:00:00+23:59',
  '9999-12-31T23:59:59-23:59',
];
const OTHERS = [null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, -1e308, [], [[]], [null], {}, { '': {} }];

export const awkwardText = fc.constantFrom(...TEXTS);
export const awkwardTime = fc.constantFrom(...TIMES);
export const awkwardValue = fc.oneof(awkwardText, awkwardText, awkwardTime, fc.constantFrom(...OTHERS));

function placesIn(holder) {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value !== null && typeof value === 'object' ? placesIn(value) : []),
  ]);
}

const EDITS = [
  (holder, key, value) => (holder[key] = value),
  (holder, key, value) => (holder[key] = value),
  (holder, key, value) => (holder[key] = value),
  (holder, key) => delete holder[key],
  (holder, key) => (holder[key] = [holder[key], holder[key]]),
  // Defined, so that `__proto__` becomes a key like any other.
  (holder, key, value) =>
    Array.isArray(holder) ||
    Object.defineProperty(holder, JSON.stringify(value).replaceAll('"', ''), {
      value: holder[key],
      enumerable: true,
      writable: true,
      configurable: true,
    }),
];

/** A function that gives a copy of a JSON object with one place in it spoiled. */
export const manglers = fc
  .tuple(fc.nat(), fc.constantFrom(...EDITS), awkwardValue)
  .map(([pick, edit, value]) => (json) => {
    const copy = JSON.parse(JSON.stringify(json));
    const places = placesIn(copy);
    if (places.length > 0) edit(...places[pick % places.length], structuredClone(value));
    return copy;
  });

/** A function that spoils a body's bytes. None can turn one address into another. */
export const byteManglers = fc.constantFrom(
  (bytes) => bytes.subarray(0, bytes.length >> 1),
  (bytes) => Buffer.concat([bytes, bytes]),
  (bytes) => Buffer.concat([Buffer.from([0xff, 0xfe]), bytes]),
  () => Buffer.alloc(0),
);
