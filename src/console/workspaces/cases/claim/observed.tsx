import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { compareValues } from '#core/claims/comparison.ts';
import { countOf } from '#core/text/words.ts';
import type { Claim, ClaimEvidence } from '#generated/api.ts';
import { Text } from '#console/ui/text.tsx';
import { TONE_TEXT } from '#console/ui/tone.ts';
import { shown } from './comparison.tsx';
import { checkName, standingOf } from './words.ts';

const MOST_FINDINGS = 4;

function Finding({ piece }: { piece: ClaimEvidence }): ReactNode {
  const values = compareValues(piece.expected, piece.observed_value);
  const [first, ...more] = values.filter(({ agrees }) => !agrees);
  if (first) {
    return (
      <>
        The <Text>{first.path.toReversed().join(' of ') || 'result'}</Text> is{' '}
        <strong className="font-semibold text-bad">
          <Text>{shown(first.observed, first.expected)}</Text>
        </strong>
        , not <Text>{shown(first.expected, first.observed)}</Text>.
        {more.length > 0 && ` ${countOf(more.length, 'more value differs', 'more values differ')}.`}
      </>
    );
  }
  if (piece.source === 'read_back')
    return `${piece.covers.join(', ')} is in place: ${countOf(values.length, 'value')} read back as expected.`;
  return (
    <>
      {checkName(piece.check_type)} of <Text>{piece.target}</Text> passed.
    </>
  );
}

/** The evidence that counts, a sentence each, failures first. */
export function Observed({ claim: { evidence, verdict } }: { claim: Claim }): ReactNode {
  const counting = evidence
    .filter(({ counts }) => counts)
    .sort((a, b) => Number(a.passes) - Number(b.passes));
  if (counting.length === 0) {
    return (
      <p className="text-muted">
        {verdict ? 'Nothing. No independent check bears this out.' : 'Nothing yet.'}
      </p>
    );
  }
  return (
    <ul className="space-y-1.5">
      {counting.slice(0, MOST_FINDINGS).map((piece) => {
        const { icon: Icon, tone, label } = standingOf(piece);
        return (
          <li key={piece.id} className="flex gap-2">
            <Icon
              role="img"
              aria-label={label}
              strokeWidth={2.5}
              className={clsx('mt-1 size-3.5 shrink-0', TONE_TEXT[tone])}
            />
            <span className="line-clamp-4 min-w-0 wrap-anywhere">
              <Finding piece={piece} />
            </span>
          </li>
        );
      })}
      {counting.length > MOST_FINDINGS && (
        <li className="pl-5.5 text-muted">And {counting.length - MOST_FINDINGS} more, below.</li>
      )}
    </ul>
  );
}
