import { useQuery } from '@tanstack/react-query';
import { getRouteApi, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Select } from '#console/ui/fields.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { CardList } from './card-list.tsx';
import { CARD_VIEWS } from './card-views.tsx';
import { firstCards } from './first-cards.ts';

const route = getRouteApi('/_staff/cases/$id');

const kindsOf = (label: string): string =>
  [...CARD_VIEWS].flatMap(([kind, { filter }]) => (filter === label ? kind : [])).join(',');
const FILTERS = [
  { value: '', label: 'All cards' },
  ...[...new Set([...CARD_VIEWS.values()].map(({ filter }) => filter))]
    .sort()
    .map((label) => ({ label, value: kindsOf(label) })),
];

export function CaseStream({ caseId }: { caseId: string }): ReactNode {
  const view = route.useSearch();
  const navigate = route.useNavigate();
  // Following the same link again must bring its card back.
  const visit = useLocation({ select: ({ state }) => view.card && state.__TSR_key });
  const show = (kind: string | undefined): void => void navigate({ search: { kind } });
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex items-center justify-between border-b px-4 py-1.5 sm:px-5">
        <h2 className="text-xs font-semibold text-muted">Activity</h2>
        <Select
          hideLabel
          label="Filter by kind"
          options={FILTERS}
          value={view.kind ?? ''}
          onChange={show}
          className="**:[select]:field-sizing-content **:[select]:border-transparent **:[select]:text-muted **:[select]:hover:bg-hover"
        />
      </div>
      <Loaded query={useQuery(firstCards(caseId, view))}>
        {(first) => (
          <CardList
            key={`${view.kind} ${view.card} ${visit}`}
            caseId={caseId}
            view={view}
            first={first}
            onShowNewest={() => show(view.kind)}
          />
        )}
      </Loaded>
    </div>
  );
}
