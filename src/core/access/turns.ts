// Who may decide something that has been sent to teams.
import type { TeamTerms, TurnReach } from '#generated/api.ts';

export interface Roster {
  /** The active people who hold the approver role. */
  approvers: readonly string[];
  teams: ReadonlyMap<string, TeamTerms>;
  /** For each person who is away, their stand-in. */
  standIns: ReadonlyMap<string, string>;
}

export interface OpenTurn {
  /** The team whose turn it is, and those that follow it. */
  teams: readonly string[];
  /** Whoever asked, and all who have decided. */
  barred: readonly string[];
  /** Those for whom a stand-in has decided. */
  spokenFor: readonly string[];
  hasFallenBack: boolean;
}

export interface Seat {
  person: string;
  standsInFor?: string;
}

/** A member's place counts once, whether they fill it or their stand-in does. A stand-in cannot pass it on. */
function seatsIn(team: string | undefined, { barred, spokenFor }: OpenTurn, roster: Roster): Seat[] {
  const isFree = (id: string): boolean =>
    roster.approvers.includes(id) && !barred.includes(id) && !spokenFor.includes(id);
  const members = roster.teams.get(team ?? '')?.members.filter(isFree) ?? [];
  const standIns = members.flatMap((member) => {
    const person = roster.standIns.get(member);
    return person && isFree(person) ? { person, standsInFor: member } : [];
  });
  return [...members.map((person) => ({ person })), ...standIns];
}

/** Keeps back the last member of a later team while others can take this turn. That team would have nobody otherwise. */
function sparing(seats: Seat[], turn: OpenTurn, roster: Roster): Seat[] {
  const needed = turn.teams.slice(1).flatMap((team) => {
    const members = seatsIn(team, turn, roster).filter(({ standsInFor }) => !standsInFor);
    return members.length === 1 ? members.map(({ person }) => person) : [];
  });
  const others = seats.filter(
    ({ person, standsInFor = person }) => !needed.includes(person) && !needed.includes(standsInFor),
  );
  return others.length > 0 ? others : seats;
}

/** The team; with its fallback once it is late or all of it is away; and every approver if that leaves nobody. */
export function seatsFor(turn: OpenTurn, roster: Roster): { reach: TurnReach; seats: Seat[] } {
  const [team = ''] = turn.teams;
  const own = seatsIn(team, turn, roster);
  const isLate = turn.hasFallenBack || own.every(({ person }) => roster.standIns.has(person));
  const spare = isLate ? seatsIn(roster.teams.get(team)?.fallback?.team, turn, roster) : [];
  const named = [...own, ...spare];
  const seats =
    named.length > 0
      ? named
      : roster.approvers.filter((id) => !turn.barred.includes(id)).map((person) => ({ person }));
  return {
    reach: named.length === 0 ? 'anyone' : spare.length > 0 ? 'fallback' : 'team',
    seats: sparing(seats, turn, roster).filter(
      (seat, index, all) => all.findIndex(({ person }) => person === seat.person) === index,
    ),
  };
}
