import type { ReactNode } from 'react';
import { countOver, VERDICTS } from '#core/ledger/measures.ts';
import type { AgentVerdicts } from '#generated/api.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { FigureLink } from './figure-link.tsx';
import { countIn, FIGURES, VERDICT_KEYS } from './figures.ts';
import { formatValue } from './format.ts';

function Shares({ counts, most }: AgentVerdicts & { most: number }): ReactNode {
  return (
    <div aria-hidden className="flex h-2.5 min-w-12 gap-px">
      {VERDICT_KEYS.filter((key) => countIn(counts, key) > 0).map((key) => (
        <span
          key={key}
          className="rounded-xs"
          style={{ width: `${(countIn(counts, key) / most) * 100}%`, background: FIGURES[key].colour }}
        />
      ))}
    </div>
  );
}

export function AgentVerdictTable({ agents }: { agents: AgentVerdicts[] }): ReactNode {
  const most = Math.max(...agents.map(({ counts }) => countOver(counts, VERDICTS)));
  const columns: Column<AgentVerdicts>[] = [
    { header: 'Agent', className: 'max-w-44', cell: ({ agent }) => <ActorName actor={agent} /> },
    {
      header: 'Shares',
      hideHeader: true,
      className: 'w-full',
      cell: (row) => <Shares {...row} most={most} />,
    },
    ...VERDICT_KEYS.map((key) => ({
      header: FIGURES[key].label,
      className: 'px-2! text-right',
      cell: ({ agent, counts }: AgentVerdicts) =>
        countIn(counts, key) === 0 ? (
          <span className="px-2 text-muted">0</span>
        ) : (
          <FigureLink figure={key} agent={agent.id} className="link inline-block px-2">
            {formatValue(countIn(counts, key), 'count')}
          </FigureLink>
        ),
    })),
  ];
  return (
    <Table label="Verdicts per agent" columns={columns} rows={agents} rowKey={({ agent }) => agent.id} />
  );
}
