import { clsx } from 'clsx';
import { diffWordsWithSpace, structuredPatch } from 'diff';
import { Fragment, type ReactNode } from 'react';
import { labelOf } from '../../core/words.ts';
import { Text } from './text.tsx';

/** Past this many edits a diff is too slow to make and too busy to read, so both sides are shown whole. */
const MOST_EDITS = 2000;

const REMOVED = 'rounded-xs bg-bad-soft text-bad';
const ADDED = 'rounded-xs bg-ok-soft text-ok decoration-ok/40 underline-offset-2';

function WordDiff({ before = '', after = '' }: { before?: string; after?: string }): ReactNode {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  const kept =
    parts?.reduce((length, { added, removed, value }) => length + (added || removed ? 0 : value.length), 0) ??
    0;
  // When little is kept, interleaved words are harder to read than the two texts.
  if (!parts || kept < Math.min(before.length, after.length) / 2) {
    return (
      <>
        <del className={REMOVED}>
          <Text>{before}</Text>
        </del>{' '}
        <ins className={ADDED}>
          <Text>{after}</Text>
        </ins>
      </>
    );
  }
  return parts.map(({ added, removed, value }, index) => {
    const Tag = added ? 'ins' : removed ? 'del' : 'span';
    return (
      <Tag key={index} className={clsx(added && ADDED, removed && [REMOVED, 'mr-0.5'])}>
        <Text>{value}</Text>
      </Tag>
    );
  });
}

function leavesOf(value: unknown, path: string[] = []): [string, unknown][] {
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0)
    return [[JSON.stringify(path), value]];
  return Object.entries(value).flatMap(([key, inner]) =>
    leavesOf(inner, [...path, Array.isArray(value) ? `#${Number(key) + 1}` : key]),
  );
}

/** What differs between two JSON values, place by place. */
export function ValueDiff({ before, after }: { before: unknown; after: unknown }): ReactNode {
  const [old, current] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const changed = [...new Set([...current.keys(), ...old.keys()])].filter(
    (path) => JSON.stringify(old.get(path)) !== JSON.stringify(current.get(path)),
  );
  if (changed.length === 0) return <p className="text-muted">Nothing differs.</p>;
  return (
    <dl className="box divide-y">
      {changed.map((path) => {
        const sides = [old.get(path), current.get(path)];
        // Quoted when the type changed, or "1" and 1 would look alike.
        const isText = sides.every((side) => side === undefined || (typeof side === 'string' && side !== ''));
        const [was, is] = sides.map((side) => (isText ? (side as string | undefined) : JSON.stringify(side)));
        return (
          <div key={path} className="grid gap-x-4 px-3 py-2 sm:grid-cols-[28%_minmax(0,1fr)]">
            <dt className="text-muted">
              <Text>{(JSON.parse(path) as string[]).map(labelOf).join(' › ')}</Text>
            </dt>
            <dd className="wrap-anywhere whitespace-pre-wrap">
              <WordDiff before={was} after={is} />
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

const LINE_LOOKS: Record<string, string> = { '+': 'bg-ok-soft', '-': 'bg-bad-soft' };

/** A unified diff of two texts. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const marked = (sign: string, text: string): string[] => text.split('\n').map((line) => sign + line);
  const hunks = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS })
    ?.hunks ?? [{ newStart: 1, lines: [...marked('-', before), ...marked('+', after)] }];
  if (hunks.length === 0) return <p className="text-muted">Nothing differs.</p>;
  return (
    <div role="group" aria-label="Differences" className="box overflow-hidden font-mono text-xs/5">
      {hunks.map(({ newStart, lines }) => (
        <Fragment key={newStart}>
          <div className="bg-sunken px-3 py-1 font-sans text-muted">From line {newStart}</div>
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
