import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Write } from '../../../generated/api.ts';
import { Badge } from '../../ui/badge.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Prose, Text } from '../../ui/text.tsx';
import { CaseReference } from '../cases/byline.tsx';
import { WRITE_STATES } from './looks.ts';
import { Reference } from './references.tsx';
import { StepChanges } from './step-changes.tsx';

interface BatchEntryProps {
  write: Write;
  isStruck: boolean;
  /** Absent for a viewer who cannot decide. */
  onStrike?: (isStruck: boolean) => void;
}

export function BatchEntry({ write, isStruck, onStrike }: BatchEntryProps): ReactNode {
  const { id, state, packet } = write;
  const isHeld = state === 'held';
  return (
    <li aria-label={id} className="space-y-2 border-t pt-4">
      <div className="flex items-start gap-3">
        <div className="min-w-0 flex-1">
          <h3 className={clsx('text-base font-medium', isHeld && isStruck && 'text-muted line-through')}>
            <Text>{packet.title}</Text>
          </h3>
          <p className="text-muted">
            <Reference to="write" id={id} /> by <Text>{write.proposed_by.name}</Text> on{' '}
            <CaseReference {...write.case} />
          </p>
        </div>
        {isHeld && onStrike ? (
          <Checkbox label={`Strike ${id}`} value={isStruck} onChange={onStrike} />
        ) : (
          <Badge {...WRITE_STATES[state]} />
        )}
      </div>
      <Prose>{packet.why}</Prose>
      {packet.uncertainties?.map((text, index) => (
        <Prose key={index} className="text-warn">{`Uncertain: ${text}`}</Prose>
      ))}
      <StepChanges {...packet} />
      {write.reason && <Prose className="text-muted">{write.reason}</Prose>}
    </li>
  );
}
