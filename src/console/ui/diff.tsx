import { clsx } from 'clsx';
import { diffWordsWithSpace, structuredPatch } from 'diff';
import { Fragment, type ReactNode } from 'react';
import { differencesOf, type Difference } from '#core/review/differences.ts';
import { labelOf } from '#core/text/words.ts';
import { Text } from './text.tsx';

/** Past this many edits a diff is too slow to make and too busy to read, so both sides are shown whole. */
const MOST_EDITS = 2000;

const REMOVED = 'rounded-xs bg-bad-soft text-bad';
const ADDED = 'rounded-xs bg-ok-soft text-ok decoration-ok/40 underline-offset-2';

/** How much unchanged text stays on each side of an edit. */
const CONTEXT = 80;

function shortened(text: string): string {
  const characters = [...text];
  if (characters.length <= 3 * CONTEXT) return text;
  return `${characters.slice(0, CONTEXT).join('')} […] ${characters.slice(-CONTEXT).join('')}`;
}

interface WordDiffProps {
  before?: string;
  after?: string;
  /** For values that are not made of words, such as numbers. */
  isWhole?: boolean;
}

export function WordDiff({ before = '', after = '', isWhole }: WordDiffProps): ReactNode {
  const parts = isWhole
    ? undefined
    : diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS, timeout: 50 });
  const kept =
    parts?.reduce((length, { added, removed, value }) => length + (added || removed ? 0 : value.length), 0) ??
    0;
  // When little is kept, interleaved words are harder to read than the two texts.
  if (!parts || kept < Math.min(before.length, after.length) / 2) {
    return (
      <>
        {before && (
          <del className={REMOVED}>
            <Text>{before}</Text>
          </del>
        )}{' '}
        {after && (
          <ins className={ADDED}>
            <Text>{after}</Text>
          </ins>
        )}
      </>
    );
  }
  return parts.map(({ added, removed, value }, index) => {
    const Tag = added ? 'ins' : removed ? 'del' : 'span';
    return (
      <Tag key={index} className={clsx(added && ADDED, removed && [REMOVED, 'mr-0.5'])}>
        <Text>{added || removed ? value : shortened(value)}</Text>
      </Tag>
    );
  });
}

/** The two sides of one difference. They are quoted when the type changed, or "1" and 1 would look alike. */
export function SidesOf({ before, after }: Pick<Difference, 'before' | 'after'>): ReactNode {
  const sides = [before, after];
  const isText = sides.every((side) => side === undefined || (typeof side === 'string' && side !== ''));
  const [was, is] = sides.map((side) => (isText ? (side as string | undefined) : JSON.stringify(side)));
  return <WordDiff before={was} after={is} isWhole={!isText} />;
}

/** What differs between two JSON values, place by place. */
export function ValueDiff({ before, after }: { before: unknown; after: unknown }): ReactNode {
  const differences = differencesOf(before, after);
  if (differences.length === 0) return <p className="text-muted">Nothing differs.</p>;
  return (
    <dl className="box divide-y">
      {differences.map(({ path, ...sides }, index) => (
        <div key={index} className="grid gap-x-4 px-3 py-2 sm:grid-cols-[28%_minmax(0,1fr)]">
          <dt className="text-muted">
            <Text>{path.map(labelOf).join(' › ')}</Text>
          </dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">
            <SidesOf {...sides} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

const LINE_LOOKS: Record<string, string> = { '+': 'bg-ok-soft', '-': 'bg-bad-soft' };

/** A unified diff of two texts. Excerpts are shown whole, and have no line numbers. */
export function TextDiff({
  before,
  after,
  isExcerpt,
}: {
  before: string;
  after: string;
  isExcerpt?: boolean;
}): ReactNode {
  const marked = (sign: string, text: string): string[] => text.split('\n').map((line) => sign + line);
  const hunks = structuredPatch('', '', before, after, '', '', {
    context: isExcerpt ? before.length + 1 : 3,
    maxEditLength: MOST_EDITS,
  })?.hunks ?? [{ newStart: 1, lines: [...marked('-', before), ...marked('+', after)] }];
  if (hunks.length === 0) return <p className="text-muted">Nothing differs.</p>;
  return (
    <div role="group" aria-label="Differences" className="box overflow-hidden font-mono text-xs/5">
      {hunks.map(({ newStart, lines }) => (
        <Fragment key={newStart}>
          {!isExcerpt && <div className="bg-sunken px-3 py-1 font-sans text-muted">From line {newStart}</div>}
          {lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => (
              <div key={index} className={clsx('flex px-3', LINE_LOOKS[line.charAt(0)])}>
                <span className="w-4 shrink-0 text-muted select-none">{line.charAt(0)}</span>
                <span className="min-h-5 wrap-anywhere whitespace-pre-wrap">
                  <Text>{line.slice(1)}</Text>
                </span>
              </div>
            ))}
        </Fragment>
      ))}
    </div>
  );
}
