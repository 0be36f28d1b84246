import type { ReactNode } from 'react';
import { countOf } from '../../../core/words.ts';
import { consequenceOf } from '../../../core/writes/consequence.ts';
import { stepText } from '../../../core/writes/preview.ts';
import type { Applied } from '../../../core/writes/teardown.ts';
import type { WritePacketChange, WritePacketStep } from '../../../generated/api.ts';
import { Notice } from '../../ui/notice.tsx';
import { CodeBlock } from '../../ui/value.tsx';
import { RowTable } from './row-table.tsx';

type Group = WritePacketChange & { step: WritePacketStep };

const isAlike = (a: WritePacketStep, b: WritePacketStep): boolean =>
  a.kind === 'sql' && b.kind === 'sql' && a.action === b.action && a.table === b.table;

/** A revert has one step a row, and reads better as one table. */
function grouped({ steps, changes }: Applied): Group[] {
  const groups: Group[] = [];
  for (const [index, step] of steps.entries()) {
    const { columns = [], rows = [], indirect = 0 } = changes[index] ?? {};
    const last = groups.at(-1);
    if (last && isAlike(last.step, step))
      Object.assign(last, { rows: [...last.rows, ...rows], indirect: last.indirect + indirect });
    else groups.push({ step, columns, rows, indirect });
  }
  return groups;
}

function Change({ step, columns, rows, indirect }: Group): ReactNode {
  if (step.kind !== 'sql') return <CodeBlock>{stepText(step)}</CodeBlock>;
  if (columns.length === 0)
    return <p className="text-muted">No rows were read, because there was no dry run.</p>;
  const caption = consequenceOf({ steps: [step], counts: [rows.length] }).replace(/^./, (letter) =>
    letter.toUpperCase(),
  );
  return (
    <>
      <RowTable caption={caption} keyColumns={step.key} columns={columns} rows={rows} />
      {indirect > 0 && (
        <Notice quiet tone="warn" title={`Triggers or cascades change ${countOf(indirect, 'more row')}`}>
          They are not shown here, and a revert does not restore them.
        </Notice>
      )}
    </>
  );
}

/** What steps do to their target: rows before and after, or the requests that are sent. */
export function StepChanges(applied: Applied): ReactNode {
  return (
    <div className="space-y-2">
      {grouped(applied).map((group, index) => (
        <Change key={index} {...group} />
      ))}
    </div>
  );
}
