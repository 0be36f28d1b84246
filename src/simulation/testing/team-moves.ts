// Teams own the Configuration module, in which only these moves open cases.
const APPROVERS = ['approver', 'approver2', 'lead'];

const tomorrow = () => new Date(Date.now() + 86_400_000).toISOString();

const termsOf = (dice, id) => ({
  name: id,
  members: APPROVERS.filter(() => dice.chance(45)),
  ...(id === 'owners' && { modules: ['configuration'] }),
  ...(id === 'owners' && dice.chance(50) && { fallback: { team: 'spares', after_hours: 1 } }),
});

async function changeRoster({ dice, read, command }) {
  const { id, row_version } = dice.pick((await read('/control/teams')).items);
  if (dice.chance(50))
    await command('admin', `/control/teams/${id}`, { row_version, terms: termsOf(dice, id) });
  const until = tomorrow();
  for (const person of APPROVERS) {
    if (dice.chance(20)) await command(person, '/me/absence/end', {});
    else
      await command(person, '/me/absence', {
        stand_in_id: dice.pick(APPROVERS.filter((other) => other !== person)),
        until,
      });
  }
}

/** Everybody tries every turn, so only the rules keep anyone out. */
async function askTeam(turn, isRosterFixed = false) {
  const { world, dice, read, command } = turn;
  const asker = dice.pick(['lead', 'engineer']);
  const title = world.newMark();
  const opened = await command(asker, '/cases', { module: 'configuration', title }, { title });
  const wanted = { packet: { title: world.newMark() }, approvals_required: dice.pick([1, 2]) };
  const gate = opened && (await command(asker, `/cases/${opened.id}/gates`, wanted));
  for (let round = 0; gate && round < gate.approvals_required; round++) {
    if (!isRosterFixed && dice.chance(60)) await changeRoster(turn);
    await world.checkInvariants();
    const { row_version, artefact_hash } = await read(`/gates/${gate.id}`);
    for (const person of !isRosterFixed && dice.chance(50) ? APPROVERS : APPROVERS.toReversed()) {
      const decided = await command(person, `/gates/${gate.id}/decide`, {
        decision: 'approve',
        row_version,
        artefact_hash,
      });
      if (decided?.decisions.at(-1).stands_in_for) world.count('approvals by a stand-in');
    }
  }
}

/** The first gate is sure to go to a stand-in, so that even a short run has one. */
export async function addTeams(turn) {
  const { dice, command } = turn;
  await command('admin', '/control/teams', { id: 'spares', terms: termsOf(dice, 'spares') });
  await command('admin', '/control/teams', {
    id: 'owners',
    terms: { name: 'owners', members: ['approver'], modules: ['configuration'] },
  });
  await command('approver', '/me/absence', { stand_in_id: 'approver2', until: tomorrow() });
  await askTeam(turn, true);
}

export const TEAM_MOVES = { askTeam, changeRoster };
