import { expect, it } from 'vitest';
import { ApiError } from '#core/service/api-error.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { explain } from './explain.ts';

const errors = [{ pointer: '/settings/address_env', rule: 'required', message: 'is required' }];

it.each([
  [
    { detail: '/settings/address_env is required.', code: 'invalid_request', errors },
    'Settings › Address env is required.',
  ],
  [
    { detail: 'Repeating the request with the same key is safe.', code: 'internal_error' },
    /^Something went wrong/,
  ],
  [
    { detail: 'The body is larger than the limit of 1 MiB.', code: 'body_too_large' },
    /^What you sent is.* 1 MiB\.$/,
  ],
  [{ detail: 'No.', code: 'forbidden', holders: [{ kind: 'person', name: 'Noor' }] }, 'No. Ask Noor.'],
  ['<html>Bad gateway', /^The server gave no proper answer/],
])('words %j', (body, words) => {
  expect(explain(new ApiError(400, body))).toMatch(words);
});

it('names a fault in JSON by its line', async () => {
  const error = await Promise.resolve('{"a":\n{"b":1,"b":2}}')
    .then(parseStrictJson)
    .catch((cause) => cause);
  expect(explain(error)).toBe('On line 2, duplicate key "b".');
});
