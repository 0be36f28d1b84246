import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { hasEnded } from '#core/cases/case-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type { Case } from '#generated/api.ts';
import { caseLook, PRIORITIES } from '#console/domain/cases/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Badge, Status } from '#console/ui/badge.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

function StageProgress({ stage: { name, position, of }, state }: Case): ReactNode {
  const fill = hasEnded(state) ? 'bg-muted' : 'bg-accent';
  return (
    <span className="flex items-center gap-2 whitespace-nowrap">
      <span role="img" aria-label={`Stage ${position} of ${of}`} className="flex w-9 shrink-0 gap-px">
        {Array.from({ length: of }, (_, index) => (
          <span
            key={index}
            className={clsx('h-1.5 flex-1 rounded-[1px]', index < position ? fill : 'bg-line')}
          />
        ))}
      </span>
      <span className="truncate">{name}</span>
    </span>
  );
}

export const CASE_COLUMNS: Column<Case>[] = [
  { header: 'Id', className: 'w-20 max-xl:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Case',
    className: 'w-full max-w-0',
    cell: ({ id, title, module, customer }) => (
      <TitleCell
        to="/cases/$id"
        id={id}
        title={title}
        detail={`${labelOf(module)} · ${customer?.name ?? 'Internal'}`}
      />
    ),
  },
  {
    header: 'Priority',
    className: 'max-sm:hidden',
    cell: ({ priority }) => PRIORITIES[priority].icon && <Badge {...PRIORITIES[priority]} />,
  },
  { header: 'State', cell: (row) => <Status {...caseLook(row)} /> },
  { header: 'Stage', className: 'max-w-40 max-md:hidden', cell: (row) => <StageProgress {...row} /> },
  { header: 'Owner', className: 'max-w-44 max-xl:hidden', cell: ({ owner }) => <ActorName actor={owner} /> },
  {
    header: 'Updated',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ updated_at }) => <Time inRow at={updated_at} />,
  },
];
