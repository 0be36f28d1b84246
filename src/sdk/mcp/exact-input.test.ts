import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { exactInput } from './exact-input.ts';

const call = (id, sum) =>
  `{"method":"tools/call","params":{"name":"open_gate","arguments":{"sum":${sum}}},"jsonrpc":"2.0","id":${id}}\n`;

it('refuses a call whose numbers would be rounded, and passes the others on', async () => {
  const answers = [];
  const lines = [
    call(1, '0.1'),
    call(2, '12345678901234567.89'),
    call(3, '9007199254740993'),
    call(4, '"é"'),
  ];
  const input = exactInput(Readable.from([Buffer.from(lines.join(''))]), (answer) => answers.push(answer));
  expect(await text(input)).toBe(lines[0] + lines[3]);
  const result = { isError: true, content: [{ text: expect.stringContaining('/params/arguments/sum') }] };
  expect(answers).toMatchObject([2, 3].map((id) => ({ id, result })));
});
