import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import type { ProfileOutcome } from '#generated/api.ts';

const figure = (header: string, of: (row: ProfileOutcome) => number): Column<ProfileOutcome> => ({
  header,
  className: 'text-right tabular-nums',
  cell: (row) => Math.round(of(row)).toLocaleString('en-GB'),
});

const COLUMNS: Column<ProfileOutcome>[] = [
  { header: 'Version', cell: ({ version }) => version },
  figure('Cases', (row) => row.cases),
  figure('Rejected', (row) => row.rejected_gates),
  figure('Refuted', (row) => row.refuted_claims),
  figure('Returns', (row) => row.returns),
  figure('Tokens a case', (row) => row.tokens / row.cases),
];

/** Beside the history, since this is how one sees that it is time to roll back. */
export function Outcomes({ id }: { id: string }): ReactNode {
  const { data, error } = api.useQuery('get', '/studio/artefacts/{id}/outcomes', {
    params: { path: { id } },
  });
  if (!data?.items.length) return <ErrorNotice error={error} />;
  return (
    <Section
      title="How its cases went"
      description="Rejected gates, refuted claims and customers’ returns, in each version’s latest 500 cases. A case that two versions worked on counts for both."
    >
      <Table
        label="How its cases went"
        columns={COLUMNS}
        rows={data.items}
        rowKey={({ version }) => version}
      />
    </Section>
  );
}
