import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seatsFor } from './turns.ts';

const PEOPLE = ['a', 'b', 'c', 'd', 'e'];
const TEAMS = ['x', 'y', 'z'];
const person = fc.constantFrom(...PEOPLE);
const terms = fc.record({
  members: fc.subarray(PEOPLE),
  fallback: fc.option(fc.record({ team: fc.constantFrom(...TEAMS) }), { nil: undefined }),
});
const roster = fc.record({
  approvers: fc.subarray(PEOPLE),
  teams: fc.array(fc.tuple(fc.constantFrom(...TEAMS), terms)).map((pairs) => new Map(pairs)),
  standIns: fc.array(fc.tuple(person, person)).map((pairs) => new Map(pairs)),
});

it('always leaves someone who can decide, and never the same person twice, however the roster changes', () => {
  const step = fc.record({ roster, pick: fc.nat(), hasFallenBack: fc.boolean() });
  fc.assert(
    fc.property(
      person,
      fc.shuffledSubarray(TEAMS, { minLength: 1 }),
      fc.array(step, { maxLength: 5 }),
      (asker, teams, steps) => {
        const [barred, spokenFor] = [[asker], []];
        for (const [index, { roster, pick, hasFallenBack }] of steps.entries()) {
          const { seats, reach } = seatsFor(
            { teams: teams.slice(Math.min(index, teams.length - 1)), barred, spokenFor, hasFallenBack },
            roster,
          );
          const others = roster.approvers.filter((id) => !barred.includes(id));
          expect(seats.length > 0).toBe(others.length > 0);
          for (const { person, standsInFor } of seats) {
            expect(others).toContain(person);
            expect([...barred, ...spokenFor]).not.toContain(standsInFor);
            if (standsInFor) expect(roster.standIns.get(standsInFor)).toBe(person);
            if (reach !== 'anyone') expect(spokenFor).not.toContain(person);
          }
          const taken = seats[pick % seats.length];
          if (taken) barred.push(taken.person);
          if (taken?.standsInFor) spokenFor.push(taken.standsInFor);
        }
      },
    ),
    { numRuns: 1000 },
  );
});
