import type { ReactNode } from 'react';
import { listOf } from '#core/text/words.ts';
import { templateText } from '#core/writes/preview.ts';
import type { WriteShape, WriteShapeParameter, WriteShapeStep } from '#generated/api.ts';
import { formatExact } from '#console/ui/format-time.ts';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { FORMS } from './looks.ts';
import { Part } from './part.tsx';

const PARAMETER_COLUMNS: Column<[string, WriteShapeParameter]>[] = [
  { header: 'Name', className: 'w-1/4', cell: ([name]) => <code className="font-mono text-xs">{name}</code> },
  {
    header: 'Type',
    className: 'w-1/4',
    cell: ([, { type, list, nullable }]) =>
      list ? `list of ${type}` : `${type}${nullable ? ' or null' : ''}`,
  },
  { header: 'Meaning', cell: ([, { description = '' }]) => <Text>{description}</Text> },
];

function termsOf(step: WriteShapeStep): string {
  if (step.kind === 'sql')
    return `Rows that it must touch: ${step.count}. Each is identified by ${listOf(step.key, 'and')}.`;
  if (step.kind === 'restore' || step.kind === 'tool') return '';
  if (step.kind === 'statement')
    return step.count ? `Rows that it must match: ${step.count}.` : 'It may match any number of rows.';
  return step.landed_path
    ? `If it is interrupted, ${step.landed_path} says whether it landed.`
    : 'If it is interrupted, a person has to find out whether it landed.';
}

/** All that a shape says. `children` are more facts about it. */
export function ShapeTemplate({ shape, children }: { shape: WriteShape; children?: ReactNode }): ReactNode {
  const parameters = Object.entries(shape.parameters);
  return (
    <>
      <Part title="What it allows">
        {shape.description && <Prose className="text-base">{shape.description}</Prose>}
        {shape.steps.map((step, index) => (
          <div key={index} className="space-y-1">
            <CodeBlock>{templateText(step)}</CodeBlock>
            <p className="text-muted">
              <Text>{termsOf(step)}</Text>
            </p>
          </div>
        ))}
      </Part>
      {parameters.length > 0 && (
        <Part title="Parameters">
          <Table label="Parameters" columns={PARAMETER_COLUMNS} rows={parameters} rowKey={([name]) => name} />
        </Part>
      )}
      <Part title="Terms">
        <Facts>
          <Fact label="Name">{shape.name}</Fact>
          <Fact label="Connector">{shape.connector}</Fact>
          <Fact label="Runs as">{FORMS[shape.form]}</Fact>
          <Fact label="Case types">
            <Text>{shape.case_types.join(', ')}</Text>
          </Fact>
          <Fact label="Expires">{formatExact(shape.expires_at)}</Fact>
          {children}
        </Facts>
      </Part>
    </>
  );
}
