import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { runCli } from '../testing/run-cli.ts';

it('hashes the canonical form, however the file was saved', () => {
  const expected = createHash('sha256').update('{"a":"é","b":1.5}').digest('hex');
  const run = runCli(['hash', '-'], { input: '\ufeff{\r\n "b": 1.50,\r\n\r\n "a": "\\u00e9"\r\n}\r\n' });
  expect(run).toMatchObject({ status: 0, stdout: `${expected}\n` });
});

it.each([
  [['hash', 'in.json'], '/id'],
  [['hash', 'absent.json'], 'absent.json'],
  [['hash'], 'missing required argument'],
])('%j exits 2 and names the cause', (args, cause) => {
  const run = runCli(args, { files: { 'in.json': '{"id":9007199254740993}' } });
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(run.stderr).not.toMatch(/^\s+at /m);
});
