import { expect, it } from 'vitest';
import openApi from '../../openapi.yaml';
import { walkJson } from '#core/json/json-walk.ts';
import { describeViolation } from '#core/text/violation.ts';
import { checkContract } from './check.ts';
import { PATTERN_WORDS } from './pattern-words.ts';
import { CONTRACT_SCHEMAS } from './schemas.ts';

it('has words for every pattern that input can break', () => {
  const patterns = [...walkJson([openApi, ...CONTRACT_SCHEMAS.values()])]
    .filter(({ pointer, value }) => pointer.endsWith('/pattern') && typeof value === 'string')
    .map(({ value }) => value);
  expect(patterns.length).toBeGreaterThan(50);
  expect([...new Set(patterns)].filter((pattern) => !(pattern in PATTERN_WORDS))).toEqual([]);
});

it('says where and what in words', () => {
  const rules = [{ id: 'No Good', when: 'true', effect: 'gate', reason: 'Why', approvals: 'two' }];
  expect(checkContract('policy', { schema_version: 1, name: 'a', rules }).map(describeViolation)).toEqual([
    expect.stringMatching(/^Rules › #1 › Id must start with a lower-case letter, [\w ,-]+$/),
    'Rules › #1 › Approvals must be a whole number',
  ]);
});
