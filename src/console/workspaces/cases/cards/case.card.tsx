import type { ReactNode } from 'react';
import { Prose } from '#console/ui/text.tsx';
import { listOf } from '#core/text/words.ts';
import type { CardOf, CardViews } from './card-view.ts';

const PAST_TENSE = {
  open: 'opened',
  pause: 'paused',
  resume: 'resumed',
  close: 'closed',
  cancel: 'cancelled',
  reopen: 'reopened',
};

function verb({ payload: { action, owner, agent, team, case_type } }: CardOf<'case'>): string {
  if (action !== 'assign') return `${PAST_TENSE[action]} the case`;
  const changes = [
    owner !== undefined && (owner ? `made ${owner.name} the owner` : 'removed the owner'),
    agent !== undefined && (agent ? `gave the case to ${agent.name}` : 'took the agent off the case'),
    team !== undefined && (team ? `gave the case to the team ${team.name}` : 'took the team off the case'),
    case_type !== undefined && `set the type to ${case_type}`,
  ];
  return listOf(
    changes.filter((change) => change !== false),
    'and',
  );
}

function Body({ card: { payload } }: { card: CardOf<'case'> }): ReactNode {
  return payload.text && <Prose>{payload.text}</Prose>;
}

export const caseCards = { case: { filter: 'Case events', verb, Body } } satisfies CardViews;
