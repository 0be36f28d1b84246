import type { ReactNode } from 'react';
import { EVERY_CONNECTOR } from '#core/access/register-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type { RegisterEntry } from '#generated/api.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { formatDay } from '#console/ui/format-time.ts';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

/** With no zone it is read as local, so that every viewer sees the day that was typed. */
export const formatReviewDay = (day: string): string => formatDay(`${day}T12:00`);

export function reachOf({ connectors }: RegisterEntry): string {
  return connectors.includes(EVERY_CONNECTOR) ? 'Every connector' : connectors.join(', ') || 'None';
}

export function EntryFacts({ entry }: { entry: RegisterEntry }): ReactNode {
  return (
    <Facts>
      <Fact label="Purpose">
        <Prose>{entry.purpose}</Prose>
      </Fact>
      <Fact label="Owner">
        <ActorName actor={entry.owner} />
      </Fact>
      <Fact label="Provider">
        <Text>{entry.provider}</Text>
      </Fact>
      <Fact label="Data it may see">{entry.data_classes.map(labelOf).join(', ') || 'None'}</Fact>
      {entry.kind === 'agent' && <Fact label="Connectors it may reach">{reachOf(entry)}</Fact>}
      {entry.modules && <Fact label="Opens cases only in">{entry.modules.map(labelOf).join(', ')}</Fact>}
      {entry.case_types && (
        <Fact label="Opens only the types">{entry.case_types.map(labelOf).join(', ')}</Fact>
      )}
      <Fact label="Last reviewed">
        <Time at={entry.reviewed_at} />
      </Fact>
      {entry.state !== 'retired' && <Fact label="Review by">{formatReviewDay(entry.review_by)}</Fact>}
    </Facts>
  );
}
