import { clsx } from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { consequenceOf } from '#core/writes/consequence.ts';
import { effectOf, type EffectRow } from '#core/writes/effect.ts';
import type { Write } from '#generated/api.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Checkbox } from '#console/ui/fields.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { CaseReference } from '../cases/byline.tsx';
import { Requests } from './effect-summary.tsx';
import { RowList } from './effect/row-list.tsx';
import { WRITE_STATES } from './looks.ts';
import { ProposersWords } from './proposers-words.tsx';
import { Reference } from './references.tsx';

const MOST_ROWS = 3;

interface BatchEntryProps {
  write: Write;
  hasWarning: boolean;
  isStruck: boolean;
  /** Absent for a viewer who cannot decide. */
  onStrike?: (isStruck: boolean) => void;
}

/** Enough of a row to tell the writes apart. The batch's own change has the rest. */
function briefly({ before, after }: EffectRow): { columns: string[] } {
  return {
    columns: Object.keys(before ?? after ?? {}).filter((column) => before?.[column] !== after?.[column]),
  };
}

export function BatchEntry({ write, hasWarning, isStruck, onStrike }: BatchEntryProps): ReactNode {
  const { id, state, packet } = write;
  const isHeld = state === 'held';
  const rows = useMemo(
    () =>
      effectOf(packet)
        .rows.filter(({ cause }) => cause === 'step')
        .slice(0, MOST_ROWS),
    [packet],
  );
  return (
    <li aria-label={id} className="box overflow-hidden">
      <div className="space-y-2 px-3 py-2">
        <div className="flex items-start gap-3">
          <div className="min-w-0 flex-1">
            <h4 className={clsx('font-medium', isHeld && isStruck && 'text-muted line-through')}>
              <Text>{packet.title}</Text>{' '}
              {hasWarning && <Badge label="Warning" tone="warn" icon={TriangleAlert} />}
            </h4>
            <p className="text-muted">
              <Reference to="write" id={id} /> by <Text>{write.proposed_by.name}</Text> on{' '}
              <CaseReference {...write.case} />, to <Text>{consequenceOf(packet)}</Text>
            </p>
          </div>
          {isHeld && onStrike ? (
            <Checkbox label={`Strike ${id}`} value={isStruck} onChange={onStrike} />
          ) : (
            <Badge {...WRITE_STATES[state]} />
          )}
        </div>
        <ProposersWords {...packet} />
        <Requests steps={packet.steps} />
        {write.reason && <Prose className="text-muted">{write.reason}</Prose>}
      </div>
      {rows.length > 0 && <RowList label={`The first rows of ${id}`} rows={rows} tableOf={briefly} />}
    </li>
  );
}
