import type { ReactNode } from 'react';
import { PRIORITIES } from '#console/domain/cases/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { labelOf } from '#core/text/words.ts';
import type { CaseProps } from '../case-props.ts';
import { useJourney } from '../journey/use-journey.ts';

export function DetailsPanel({ theCase }: CaseProps): ReactNode {
  return (
    <Facts>
      <Fact label="Owner">
        <ActorName actor={theCase.owner} />
      </Fact>
      <Fact label="Agent">
        <ActorName actor={theCase.agent} absent="None" />
      </Fact>
      {theCase.team && (
        <Fact label="Team">
          <Text>{theCase.team.name}</Text>
        </Fact>
      )}
      <Fact label="Customer">{theCase.customer?.name ?? <span className="text-muted">Internal</span>}</Fact>
      <Fact label="Module">{labelOf(theCase.module)}</Fact>
      <Fact label="Type">{useJourney(theCase.id).data?.case_type_name ?? labelOf(theCase.case_type)}</Fact>
      <Fact label="Priority">
        <Status {...PRIORITIES[theCase.priority]} />
      </Fact>
      <Fact label="Opened">
        <Time at={theCase.opened_at} />
      </Fact>
    </Facts>
  );
}
