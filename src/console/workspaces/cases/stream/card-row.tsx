import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Braces } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { Avatar } from '#console/ui/avatar.tsx';
import { Time } from '#console/ui/time.tsx';
import { CodeBlock, Value } from '#console/ui/value.tsx';
import { spaced } from '#core/text/words.ts';
import type { Card } from '#generated/api.ts';
import { References } from '../cards/references.tsx';
import { CARD_VIEWS } from './card-views.tsx';

export const CardRow = memo(function CardRow({
  card,
  isLinked,
}: {
  card: Card;
  isLinked: boolean;
}): ReactNode {
  const [showsJson, setShowsJson] = useState(false);
  const view = CARD_VIEWS.get(card.kind);
  const verb = typeof view?.verb === 'function' ? view.verb(card) : (view?.verb ?? spaced(card.kind));
  return (
    <article
      aria-label={`${card.author.name} ${verb}`}
      data-seq={card.seq_no}
      className={clsx(
        'group mx-auto flex max-w-3xl gap-3 rounded-lg px-4 py-2.5 sm:px-6',
        isLinked && 'bg-accent-soft',
      )}
    >
      <Avatar large actor={card.author} />
      <div className="min-w-0 flex-1">
        <div className="flex min-h-7 items-center gap-2 text-muted">
          <p className="min-w-0">
            <span className="font-semibold text-ink">{card.author.name}</span> {verb}
          </p>
          <Link
            to="/cases/$id"
            params={{ id: card.case_id }}
            search={{ card: String(card.seq_no) }}
            preload={false}
            className="mr-auto rounded-xs py-1 text-xs hover:underline"
          >
            <span className="sr-only">Link to this card, </span>
            <Time inRow at={card.at} />
          </Link>
          <button
            type="button"
            aria-label="Raw JSON"
            title="Raw JSON"
            aria-pressed={showsJson}
            onClick={() => setShowsJson(!showsJson)}
            className="rounded-md p-1.5 opacity-0 group-hover:opacity-100 hover:bg-hover focus-visible:opacity-100 aria-pressed:opacity-100 pointer-coarse:opacity-100"
          >
            <Braces aria-hidden className="size-3.5" />
          </button>
        </div>
        <div className="space-y-2 text-base">
          {view ? <view.Body card={card} /> : <Value value={card.payload} />}
          <References card={card} />
          {showsJson && <CodeBlock>{JSON.stringify(card, null, 2)}</CodeBlock>}
        </div>
      </div>
    </article>
  );
});
