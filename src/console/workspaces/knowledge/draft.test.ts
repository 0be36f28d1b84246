import { expect, it } from 'vitest';
import { contentOf, firstDraft } from './draft.ts';

const content = (more = {}) => ({ domain: 'ops', title: 'T', body: 'a\n', source_cases: [], ...more });
const broughtUpToDate = (before, after, theirs) =>
  firstDraft(
    { row_version: 2, content: theirs },
    { packet: { before, after, base_version: 1, reason: 'Why' } },
  );

it('keeps each side’s changes to the title and the sources', () => {
  const draft = broughtUpToDate(
    content({ source_cases: ['1', '2'] }),
    content({ source_cases: ['2', '3'] }),
    content({ title: 'U', source_cases: ['1', '2', '4'] }),
  );
  expect(contentOf(draft)).toEqual(content({ title: 'U', source_cases: ['2', '4', '3'] }));
  expect(draft.base.version).toBe(2);
});

it('leaves two texts that were written apart for a person to join', () => {
  const draft = broughtUpToDate(null, content(), content({ body: 'b\n' }));
  expect([contentOf(draft), draft.base.version]).toEqual([content(), 1]);
});
