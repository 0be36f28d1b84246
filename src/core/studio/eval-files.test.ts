import { expect, it } from 'vitest';
import { readEvalFile, writeEvalFile } from './eval-files.ts';

const cases = ['a', 'b'].map((id) => ({ id, input: { task: 'Zoë\nwrites' }, oracle: { premium: '410.00' } }));
const set = { key: 'basics', cases };
const read = (name, text) => readEvalFile(name, new TextEncoder().encode(text));

it('reads what it writes, however an editor then saves it', () => {
  const resaved = (text) => `\uFEFF\r\n${text.replaceAll('\n', ' \r\n\r\n')}`;
  expect(read('set.json', resaved(writeEvalFile(set, 'json')))).toEqual(set);
  expect(read('SET.JSONL', resaved(writeEvalFile(set, 'jsonl')))).toEqual({ cases });
  expect(read('list.json', JSON.stringify(cases))).toEqual({ cases });
});

it.each([
  ['a.jsonl', '{"id":"a"}\n\n{"id":', /Not JSON.* line 3/],
  ['a.jsonl', '{"id":"a"}\n{"id":"b","n":9007199254740993}', /\/n \(line 2\).*as a string/],
  ['a.jsonl', '{"id":"a"}\n[1]', /Line 2 is not a case/],
  ['a.json', '{"rules":[]}', /neither an eval set nor a list/],
  ['a.json', ' \n', /empty/],
  ['a.json', ' '.repeat(2 ** 20 + 1), /limit of 1 MiB/],
])('refuses bad file %#', (name, text, message) => {
  expect(() => read(name, text)).toThrow(message);
});
