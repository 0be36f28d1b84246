// Teams own the Configuration module, in which only these moves open cases.
const APPROVERS = ['approver', 'approver2', 'lead'];

const termsOf = (dice, id) => ({
  name: id,
  members: APPROVERS.filter(() => dice.chance(45)),
  ...(id === 'owners' && { modules: ['configuration'] }),
  ...(id === 'owners' && dice.chance(50) && { fallback: { team: 'spares', after_hours: 1 } }),
});

export async function addTeams({ dice, command }) {
  for (const id of ['spares', 'owners'])
    await command('admin', '/control/teams', { id, terms: termsOf(dice, id) });
}

async function changeRoster({ dice, read, command }) {
  const { id, row_version } = dice.pick((await read('/control/teams')).items);
  if (dice.chance(50))
    await command('admin', `/control/teams/${id}`, { row_version, terms: termsOf(dice, id) });
  const until = new Date(Date.now() + 86_400_000).toISOString();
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
async function askTeam(turn) {
  const { world, dice, read, command } = turn;
  const asker = dice.pick(['lead', 'engineer']);
  const title = world.newMark();
  const opened = await command(asker, '/cases', { module: 'configuration', title }, { title });
  const wanted = { packet: { title: world.newMark() }, approvals_required: dice.pick([1, 2]) };
  const gate = opened && (await command(asker, `/cases/${opened.id}/gates`, wanted));
  for (let round = 0; gate && round < gate.approvals_required; round++) {
    if (dice.chance(60)) await changeRoster(turn);
    await world.checkInvariants();
    const { row_version, artefact_hash } = await read(`/gates/${gate.id}`);
    for (const person of dice.chance(50) ? APPROVERS : APPROVERS.toReversed()) {
      const decided = await command(person, `/gates/${gate.id}/decide`, {
        decision: 'approve',
        row_version,
        artefact_hash,
      });
      if (decided?.decisions.at(-1).stands_in_for) world.count('approvals by a stand-in');
    }
  }
}

export const TEAM_MOVES = { askTeam, changeRoster };
