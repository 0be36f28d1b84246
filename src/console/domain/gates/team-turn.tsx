import { Check, ChevronRight, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Text } from '#console/ui/text.tsx';
import { listOf } from '#core/text/words.ts';
import type { Gate, TeamTurn, TurnReach } from '#generated/api.ts';
import { deciderName } from './decider-name.ts';

function whoseTurn({ deciders }: TeamTurn, viewerId?: string): string {
  const names = deciders.map(({ person, stands_in_for }) =>
    person.id === viewerId ? 'you' : deciderName(person, stands_in_for),
  );
  return listOf(names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} others`] : names, 'or');
}

/** Why the viewer cannot decide what waits for a team. */
export function notYourTurn(turn: TeamTurn): string {
  return `This waits for ${turn.team.name}. ${turn.deciders.length > 0 ? `Ask ${whoseTurn(turn)}.` : ''}`;
}

const REACH: Record<TurnReach, string> = {
  team: '',
  fallback: ' Its fallback may now decide too.',
  anyone: ' It has nobody left who can decide, so any approver may.',
};

/** The teams of an open gate, in turn, and who can decide now. */
export function TeamTurns({ gate: { teams = [], turn, decisions } }: { gate: Gate }): ReactNode {
  const me = useMe();
  if (!turn) return null;
  const current = Math.min(decisions.length, teams.length - 1);
  const absent = turn.deciders.find(({ person }) => person.id === me.id)?.stands_in_for;
  return (
    <div role="group" aria-label="Who decides" className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <ol className="flex flex-wrap items-center gap-1">
        {teams.map(({ id, name }, index) => (
          <li key={id} aria-current={index === current && 'step'} className="flex items-center gap-1">
            {index > 0 && <ChevronRight aria-hidden className="size-3.5 text-muted" />}
            <Badge
              label={name}
              icon={index < current ? Check : Users}
              tone={index < current ? 'ok' : index === current ? 'accent' : 'neutral'}
            />
          </li>
        ))}
      </ol>
      <p className="min-w-48 flex-1 text-muted">
        <Text>
          {`${turn.chased ? 'Overdue. ' : ''}${absent ? `You stand in for ${absent.name}, and the record will name you both.` : `Waits for ${whoseTurn(turn, me.id) || 'another approver'}.`}${REACH[turn.reach]}`}
        </Text>
      </p>
    </div>
  );
}
