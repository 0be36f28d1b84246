import { labelOf } from '#core/text/words.ts';

/** The steps of an admin who sets up teams, and of approvers who work in them. */
export function teamSteps({ as }) {
  return {
    addTeam: (id, members, more = {}) =>
      as('admin').run('/control/teams', { id, terms: { name: labelOf(id), members, ...more } }),
    goAway: (persona, stand_in_id, days = 3) =>
      as(persona).post('/me/absence', {
        stand_in_id,
        until: new Date(Date.now() + days * 86_400_000).toISOString(),
      }),
    /** The approvers whose Inbox holds an item. */
    async readersOf(id) {
      const readers = [];
      for (const persona of ['approver', 'approver2', 'lead'])
        if ((await as(persona).read('/inbox')).items.some((item) => item.id === id)) readers.push(persona);
      return readers;
    },
  };
}
