import { releaseHash } from '#core/writes/states.ts';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { changesShownIn } from './target.ts';

/** Few, so that writes collide. The mock's own stories leave these alone. */
const POLICIES = [1055, 1056, 1057, 1058, 1059, 1060];
const reason = 'The dice say so.';

/** The mock's policy sends the first two to a gate and holds the third in a batch. */
export const SHAPES = [
  settingShape('policies', 'premium', { form: 'B' }),
  settingShape('policies', 'holder', { form: 'A' }),
  settingShape('covers', 'name', { form: 'A' }),
];
/** The one shape that the mock's policy lets run with no decision. */
export const ROUTINE_SHAPE = 'move-renewal';

/** No value is written twice, so each change in the target can be traced to one packet. */
function proposeWrite({ world, dice, command, caseId, shape }) {
  const [policy, value] = [dice.pick(POLICIES), world.newMark()];
  const date = new Date(Date.UTC(2030, 0, world.marks)).toISOString().slice(0, 10);
  const choices = [
    { shape: SHAPES[0].name, parameters: { id: policy, value } },
    { shape: SHAPES[1].name, parameters: { id: policy, value } },
    { shape: SHAPES[2].name, parameters: { id: policy * 10 + 1, value } },
    { shape: ROUTINE_SHAPE, parameters: { id: policy, date } },
  ];
  const wanted = choices.find((choice) => choice.shape === shape) ?? dice.pick(choices);
  return command('agent', `/cases/${caseId}/writes`, { title: value, why: reason, ...wanted });
}

export async function approveWrite({ read, command }, { gate_id }) {
  const gate = await read(`/gates/${gate_id}`);
  const body = { decision: 'approve', row_version: gate.row_version, artefact_hash: gate.artefact_hash };
  await command('approver', `/gates/${gate_id}/decide`, body, { gate });
}

async function decideBatch({ dice, read, command }) {
  const { items } = await read('/batches?state=open');
  const listed = items.find(({ title }) => title.includes(SHAPES[2].title));
  if (!listed) return;
  const { id, row_version, writes } = await read(`/batches/${listed.id}`);
  const released = writes.filter(({ state }) => state === 'held' && dice.chance(70));
  const hashes = released.map(({ packet_hash }) => packet_hash);
  const release = released.map((write) => write.id);
  const body = { release, row_version, artefact_hash: releaseHash(hashes), reason };
  await command(dice.pick(['approver', 'approver2']), `/batches/${id}/decide`, body, { released: hashes });
}

async function revertWrite({ dice, read, command, caseId }) {
  const [write] = (await read(`/writes?state=committed&case_id=${caseId}&limit=1`)).items;
  if (!write) return;
  const body = { row_version: write.row_version, reason };
  await command(dice.pick(['engineer', 'agent']), `/writes/${write.id}/revert`, body);
}

/** A person looks into the target to settle what a crash left in doubt. */
async function resolveWrites({ world, read, command }) {
  for (const { id, form } of (await read('/writes?state=unknown')).items) {
    if (form === 'E') continue;
    const { packet, row_version, packet_hash } = await read(`/writes/${id}`);
    const trail = world.target.readTrail();
    const decision = changesShownIn(packet).every((change) => trail.includes(change))
      ? 'landed'
      : 'not_landed';
    const body = { decision, row_version, artefact_hash: packet_hash, reason };
    await command('approver', `/writes/${id}/resolve`, body);
  }
}

export const WRITE_MOVES = { proposeWrite, decideBatch, revertWrite, resolveWrites };
