import { expect, it } from 'vitest';
import { toCsv } from './csv.ts';

it.each([
  ['=1+1', `"'=1+1"`],
  ['  @SUM(A1)', `"'  @SUM(A1)"`],
  ['+44', `"'+44"`],
  ['-12.50', '-12.50'],
  ['-1+1', `"'-1+1"`],
  ['-x', `"'-x"`],
  ['\tx', `"'\tx"`],
  ['＝1', `"'＝1"`],
  ['a,"b"\n=c', '"a,""b""\n=c"'],
  ['2026-03-01', '"2026-03-01"'],
  [0, '0'],
  [null, ''],
])('writes %j as %s', (cell, field) => {
  expect(toCsv([[cell, 1]])).toBe(`\uFEFF${field},1\r\n`);
});
