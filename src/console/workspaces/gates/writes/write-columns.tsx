import type { WriteSummary } from '#generated/api.ts';
import { WRITE_STATES } from '#console/domain/writes/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

export const WRITE_COLUMNS: Column<WriteSummary>[] = [
  { header: 'Id', className: 'w-20 max-sm:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Write',
    className: 'w-full max-w-0',
    cell: ({ id, title, consequence, connector_id }) => (
      <TitleCell to="/gates/writes/$id" id={id} title={title} detail={`${connector_id}: ${consequence}`} />
    ),
  },
  { header: 'State', cell: ({ state }) => <Status {...WRITE_STATES[state]} /> },
  {
    header: 'Proposed by',
    className: 'max-w-48 max-xl:hidden',
    cell: ({ proposed_by }) => <ActorName actor={proposed_by} />,
  },
  {
    header: 'Proposed',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ proposed_at }) => <Time inRow at={proposed_at} />,
  },
];
