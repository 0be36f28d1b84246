import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { KnowledgeContent } from '#generated/api.ts';
import { TextDiff } from '#console/ui/diff.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';

const REMOVED = 'rounded-xs bg-bad-soft px-1 text-bad';
const ADDED = 'rounded-xs bg-ok-soft px-1 text-ok no-underline';

/** Values on either side, with those on one side only marked as removed or added. */
function Changes({
  before,
  after,
  draw,
}: {
  before: string[];
  after: string[];
  draw: (value: string) => ReactNode;
}): ReactNode {
  return (
    <span className="flex flex-wrap gap-x-2">
      {[...new Set([...before, ...after])].map((value) => {
        const Tag = !after.includes(value) ? 'del' : before.includes(value) ? 'span' : 'ins';
        return (
          <Tag key={value} className={clsx(Tag === 'del' && REMOVED, Tag === 'ins' && ADDED)}>
            {Tag === 'ins' && '+ '}
            {draw(value)}
          </Tag>
        );
      })}
    </span>
  );
}

const asText = (value: string): ReactNode => <Text>{value}</Text>;
const asCase = (id: string): ReactNode => (
  <Link to="/cases/$id" params={{ id }} className="inline-block underline underline-offset-2">
    {id}
  </Link>
);

/** All that differs between two versions of an entry. Null is no entry. */
export function ContentDiff({
  before,
  after,
}: Record<'before' | 'after', KnowledgeContent | null>): ReactNode {
  const sides = (read: (content: KnowledgeContent) => string[]): Record<'before' | 'after', string[]> => ({
    before: before ? read(before) : [],
    after: after ? read(after) : [],
  });
  const sources = sides(({ source_cases = [] }) => source_cases);
  return (
    <div className="space-y-3">
      <Facts>
        {before && after && before.title !== after.title && (
          <Fact label="Title">
            <Changes {...sides(({ title }) => [title])} draw={asText} />
          </Fact>
        )}
        <Fact label="Domain">
          <Changes {...sides(({ domain }) => [domain])} draw={asText} />
        </Fact>
        {sources.before.length + sources.after.length > 0 && (
          <Fact label="Source cases">
            <Changes {...sources} draw={asCase} />
          </Fact>
        )}
      </Facts>
      {before?.body === after?.body ? (
        <p className="text-muted">The text does not change.</p>
      ) : (
        <TextDiff before={before?.body ?? ''} after={after?.body ?? ''} />
      )}
    </div>
  );
}
