import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { kindOfPaper } from '#console/domain/papers/looks.ts';
import { Prose, Text } from '#console/ui/text.tsx';
import { formatBytes } from '#core/service/limits.ts';
import { countOf } from '#core/text/words.ts';
import type { CardOf, CardViews } from './card-view.ts';

function PaperBody({ card: { payload } }: { card: CardOf<'paper'> }): ReactNode {
  const { icon: Icon, label } = kindOfPaper(payload);
  return (
    <Link
      to="/papers/$id"
      params={{ id: payload.paper_id }}
      search={{ version: String(payload.version) }}
      className="flex items-center gap-2.5 box px-3 py-2 hover:bg-sunken"
    >
      <Icon aria-hidden className="size-4 shrink-0 text-muted" />
      <span className="min-w-0 flex-1 truncate font-medium">
        <Text>{payload.title}</Text>
      </span>
      <span className="shrink-0 text-xs text-muted">
        {label} · {formatBytes(payload.bytes)}
      </span>
    </Link>
  );
}

export const paperCards = {
  paper: {
    filter: 'Papers',
    verb: ({ payload: { version } }) =>
      version > 1 ? `stored version ${version} of a paper` : 'stored a paper',
    Body: PaperBody,
  },
  reveal: {
    filter: 'Papers',
    verb: ({ payload }) =>
      `revealed ${payload.handles ? countOf(payload.handles.length, 'masked value') : payload.handle}`,
    Body: ({ card }) => <Prose>{card.payload.reason}</Prose>,
  },
} satisfies CardViews;
