import { clsx } from 'clsx';
import { ArrowRight } from 'lucide-react';
import { Fragment, use, type ReactNode } from 'react';
import { SidesOf, WordDiff } from '#console/ui/diff.tsx';
import { Text } from '#console/ui/text.tsx';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { digestIn, jsonIn, type Cell } from '#core/review/cells.ts';
import { differencesOf, type Difference } from '#core/review/differences.ts';
import { afterOf, beforeOf } from '#core/review/groups.ts';
import { formatBytes } from '#core/service/limits.ts';
import { excerpt } from '#core/text/words.ts';
import type { EffectRow } from '#core/writes/effect.ts';
import { isMasked } from '#core/writes/masked.ts';
import { Masked } from '../masked/masked.tsx';
import { RevealedContext } from '../masked/revealed.ts';

const TINT = 'rounded-sm px-1 text-ink inline-block max-w-full leading-5';
const ODD = 'rounded-xs bg-warn-soft text-warn outline outline-warn';
/** Longer text is compared word by word. */
const LONG_TEXT = 60;

function Aside({ children }: { children: ReactNode }): ReactNode {
  return <span className="font-sans font-normal text-muted italic">{children}</span>;
}

function OuterSpace({ space }: { space: string }): ReactNode {
  const shown = space.replace(/[^\r\n]/g, '␣').replace(/[\r\n]/g, '↵');
  return (
    space && (
      <mark title="A space or a line end" className={ODD}>
        {shown}
      </mark>
    )
  );
}

interface StoredProps {
  value: Cell;
  /** A letter to point out. */
  lookAlike?: string;
  /** Shows at most this many characters. */
  most?: number;
}

/** A stored value, in which null, empty text and outer spaces can all be told apart. */
export function Stored({ value: stored, lookAlike, most = Infinity }: StoredProps): ReactNode {
  const revealed = use(RevealedContext).values.get(stored ?? '');
  if (stored && revealed === undefined && isMasked(stored)) return <Masked handle={stored} />;
  const value = revealed ?? stored;
  if (!value) return <Aside>{value === '' ? 'empty' : 'null'}</Aside>;
  if (value.length > most) return <Text>{excerpt(value.slice(0, 2 * most + 2), most)}</Text>;
  const inner = value.trim();
  const start = value.length - value.trimStart().length;
  return (
    <>
      <OuterSpace space={value.slice(0, start)} />
      {(lookAlike ? inner.split(lookAlike) : [inner]).map((part, index) => (
        <Fragment key={index}>
          {index > 0 && <mark className={ODD}>{lookAlike}</mark>}
          <Text>{part}</Text>
        </Fragment>
      ))}
      <OuterSpace space={value.slice(start + inner.length)} />
    </>
  );
}

/** Undefined unless both are JSON that parses without loss: a rounded number could hide a change. */
function jsonDifferences(before: string, after: string): Difference[] | undefined {
  try {
    return jsonIn(before) && jsonIn(after) && differencesOf(parseStrictJson(before), parseStrictJson(after));
  } catch {
    return undefined;
  }
}

/** One value that becomes another: JSON by key, long text by word, and anything else whole. */
export function Change({
  before,
  after,
  lookAlike,
  most,
}: Omit<StoredProps, 'value'> & { before: Cell; after: Cell }): ReactNode {
  const canCompare = before && after && !lookAlike && before.length + after.length < 20 * (most ?? Infinity);
  const differences = canCompare ? jsonDifferences(before, after) : undefined;
  if (differences?.length)
    return differences.map(({ path, ...sides }, index) => (
      <span key={index} className={clsx('text-ink', most ? 'mr-3' : 'block')}>
        <Text>{`${path.join('.')}: `}</Text>
        <SidesOf {...sides} />
        {sides.after === undefined && <Aside>removed</Aside>}
      </span>
    ));
  if (canCompare && before.length > LONG_TEXT && after.includes(' ') && after === after.trim())
    return (
      <span className="text-ink">
        <WordDiff before={before} after={after} />
      </span>
    );
  return (
    <>
      <del className={clsx(TINT, 'bg-bad-soft decoration-bad/50')}>
        <Stored value={before} most={most} />
      </del>
      <ArrowRight aria-hidden className="mx-1 inline size-3 text-muted" />
      <span className="sr-only"> becomes </span>
      <ins className={clsx(TINT, 'bg-ok-soft font-semibold no-underline')}>
        <Stored value={after} lookAlike={lookAlike} most={most} />
      </ins>
    </>
  );
}

/** What happens in one column of one row. */
export function CellChange({
  row,
  column,
  ...look
}: Omit<StoredProps, 'value'> & { row: EffectRow; column: string }): ReactNode {
  const [before, after] = [beforeOf(row, column), afterOf(row, column)];
  if (row.set_when_run?.includes(column)) return <Aside>set when it runs</Aside>;
  const digest = row.digested?.includes(column) ? digestIn(before) : undefined;
  if (digest)
    return (
      <Aside>
        {formatBytes(digest.bytes)}, unchanged, SHA-256{' '}
        <span className="font-mono not-italic">
          {look.most ? `${digest.hash.slice(0, 12)}…` : digest.hash}
        </span>
      </Aside>
    );
  if (row.action === 'update' && before !== after) return <Change before={before} after={after} {...look} />;
  return <Stored value={row.after ? after : before} {...look} />;
}
