import type { ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import type { ConnectorCapability, ConnectorCapabilityRow as Row } from '#generated/api.ts';
import { BareTable, type Column } from '#console/ui/table.tsx';

const EFFECTS: Record<Row['effect_class'], string> = {
  read: 'Changes nothing',
  transactional: 'In a transaction',
  irreversible: 'Cannot be undone',
};
const ON_TIMEOUT: Record<Row['on_timeout'], string> = {
  no_effect: 'no effect',
  rolled_back: 'rolled back',
  unknown: 'outcome unknown',
};
const RECOVERIES: Record<Row['recovery'], string> = {
  retry: 'Try again',
  what_landed: 'Ask what landed',
  person: 'Ask a person',
};

const COLUMNS: Column<Row>[] = [
  { header: 'Operation', className: 'w-[11%] pl-4 font-medium', cell: (row) => labelOf(row.operation) },
  { header: 'Effect', className: 'w-[16%]', cell: (row) => EFFECTS[row.effect_class] },
  {
    header: 'Needs',
    className: 'w-[16%]',
    cell: (row) => (row.authorization === 'grant' ? 'Policy and a grant' : 'Policy'),
  },
  {
    header: 'Time-out',
    className: 'w-[21%]',
    cell: (row) => `${row.timeout_ms / 1000} s, ${ON_TIMEOUT[row.on_timeout]}`,
  },
  { header: 'After a crash', className: 'w-[15%]', cell: (row) => RECOVERIES[row.recovery] },
  { header: 'Evidence', cell: (row) => labelOf(row.evidence.join(', ')) },
  { header: 'Forms', className: 'w-[7%]', cell: (row) => row.write_forms.join(', ') },
];

export function CapabilityTable({
  capability: { connector, operations },
}: {
  capability: ConnectorCapability;
}): ReactNode {
  if (operations.length === 0)
    return <p className="px-4 py-3 text-muted">It has no capability rows, so every operation is refused.</p>;
  return (
    <BareTable
      label={`Capability rows of ${connector}`}
      className="[&_tr:last-child>td]:border-b-0"
      columns={COLUMNS}
      rows={operations}
      rowKey={(row) => row.operation}
    />
  );
}
