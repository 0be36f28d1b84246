const reason = 'The dice say so.';

/** Each of these covers every write of the players' cases. */
const SCOPES = [
  { scope: 'all' },
  { scope: 'module', target: 'support' },
  { scope: 'connector', target: 'policy-db' },
];

/** Notes what the target took between the answer to a stop and its release, and which writes the answer named. */
export async function whileStopped({ world, dice, command }, work) {
  const [covering, persona] = [dice.pick(SCOPES), dice.pick(['admin', 'engineer', 'approver'])];
  const { id, row_version, in_flight } = await command(persona, '/control/kill-switch', {
    ...covering,
    reason,
  });
  const { length } = world.target.readTrail();
  await work();
  world.stops.push({
    id,
    named: in_flight.map((write) => write.id),
    changes: world.target.readTrail().slice(length),
  });
  await command('admin', `/control/kill-switch/${id}/release`, { row_version, reason });
}
