import { expect, it } from 'vitest';
import { readEvalFile, writeEvalFile } from './eval-files.ts';

const cases = ['a', 'b'].map((id) => ({ id, input: { task: 'Zoë\nwrites' }, oracle: { premium: '410.00' } }));
const set = { key: 'basics', cases };
const read = (text) => readEvalFile(new TextEncoder().encode(text));

it('reads what it writes, however an editor then saves it', () => {
  const resaved = (text) => `\uFEFF\r\n${text.replaceAll('\n', ' \r\n\r\n')}`;
  expect(read(resaved(writeEvalFile(set, 'json')))).toEqual(set);
  expect(read(resaved(writeEvalFile(set, 'jsonl')))).toEqual({ cases });
  expect(read(JSON.stringify(cases))).toEqual({ cases });
});

it.each([
  ['{"id":"a"}\n\n{"id":', /Not JSON.* line 3/],
  ['{"id":"a"}\n{"id":"b","n":9007199254740993}', /\/n \(line 2\).*as a string/],
  ['{"id":"a"}\n[1]', /Line 2 is not a case/],
  ['{\n"rules":[]}', /neither an eval set nor a list/],
  [' \n', /empty/],
  [' '.repeat(2 ** 20 + 1), /limit of 1 MiB/],
])('refuses bad file %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

it('takes the ids that other tools give their cases', () => {
  const lines = ['TC-001', ' Case 1 ', 7].map((id) => JSON.stringify({ ...cases[0], id }));
  const imported = read(lines.join('\n')).cases;
  expect(imported.map(({ id }) => id)).toEqual(['TC-001', 'Case 1', '7']);
});
