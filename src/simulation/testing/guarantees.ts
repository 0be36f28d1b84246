import { expect } from 'vitest';
import { runCli } from '#cli/testing/run-cli.ts';
import { hashJson } from '#core/json/hash.ts';
import { hashPacket } from '#core/writes/packet.ts';
import { LANDED_STATES } from '#core/writes/states.ts';
import { outageOf } from '#server/platform/store/outage.ts';
import { changesShownIn } from './target.ts';
import { ROUTINE_SHAPE } from './write-moves.ts';

const acknowledgedIn = ({ journal }) => journal.filter(({ response }) => response);
const cardsOf = ({ readAll }, id) => readAll(`/cases/${id}/cards`, 'after', 0);
const marksAmong = (texts) => texts.filter((text) => /^Mark \d+$/.test(text)).sort();

async function mapInTurn(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** What was acknowledged is there once, and what was refused is not there. */
export async function expectNoCommandLost(turn) {
  const { world, read, readAll, send } = turn;
  const acknowledged = acknowledgedIn(world);
  const cards = (await mapInTurn(world.cases, (id) => cardsOf(turn, id))).flat();
  expect(marksAmong((await readAll('/cases')).map(({ title }) => title)), 'cases').toEqual(
    marksAmong(acknowledged.map(({ title }) => title)),
  );
  expect(marksAmong(cards.map(({ payload }) => payload.text)), 'messages').toEqual(
    marksAmong(acknowledged.map(({ text }) => text)),
  );

  for (const command of acknowledged) {
    const { path, response, gate } = command;
    const { body, headers } = await send(command);
    expect([headers.get('Idempotent-Replayed'), body], `a repeat of ${path}`).toEqual(['true', response]);
    if (gate) {
      const { decisions } = await read(`/gates/${gate.id}`);
      expect(decisions, path).toEqual(expect.arrayContaining(response.decisions));
    }
  }
}

/** The packet hashes that the players know they allowed. */
function grantsIn(world) {
  const acknowledged = acknowledgedIn(world);
  const approved = acknowledged
    .filter(({ gate, body }) => gate && body.decision === 'approve')
    .filter(({ gate, body }) => body.artefact_hash === hashJson(gate.packet))
    .flatMap(({ gate }) => (gate.packet.write ? hashPacket(gate.packet.write) : []));
  const routine = acknowledged
    .filter(({ body }) => body.shape === ROUTINE_SHAPE)
    .map(({ response }) => hashPacket(response.packet));
  return new Set([...approved, ...routine, ...acknowledged.flatMap(({ released = [] }) => released)]);
}

/** The target's own trail holds each change of each landed packet once, and nothing else. */
export async function expectWritesRanOnceAsGranted({ world, read, readAll }) {
  const writes = await readAll('/writes');
  const landed = await mapInTurn(
    writes.filter(({ state, connector_id }) => LANDED_STATES.includes(state) && connector_id === 'policy-db'),
    ({ id }) => read(`/writes/${id}`),
  );
  expect(world.target.readTrail().sort(), "the target's audit trail").toEqual(
    landed.flatMap(({ packet }) => changesShownIn(packet)).sort(),
  );

  const grants = grantsIn(world);
  const isOurs = ({ case_id }) => world.cases.includes(case_id);
  const ungranted = landed.filter((write) => isOurs(write) && !grants.has(hashPacket(write.packet)));
  expect(
    ungranted.map(({ id }) => id),
    'writes that ran with no grant for their hash',
  ).toEqual([]);
  for (const { id, named, changes } of world.stops) {
    const shownBy = (writes) => writes.flatMap(({ packet }) => changesShownIn(packet));
    const excused = shownBy(landed.filter((write) => !isOurs(write) || named.includes(write.id)));
    expect(
      changes.filter((change) => !excused.includes(change)),
      `changes under ${id} that it did not name`,
    ).toEqual([]);
    world.count('writes that a stop named', named.length);
  }

  for (const { state, landed: answer } of writes.filter(isOurs)) {
    world.count(`writes ${state}`);
    if (answer) world.count(`writes interrupted, found ${answer}`);
  }
}

/** Every stop of the simulation covers every write of its cases. */
function startsDuringStops(records, { cases }) {
  const stops = new Set();
  return records.filter(({ kind, target, action, lineage }) => {
    if (kind === 'kill_switch.changed') stops[action.actual === 'engage' ? 'add' : 'delete'](target.id);
    return kind === 'write.started' && cases.includes(lineage.case_id) && stops.size > 0;
  });
}

export async function expectChainWhole({ world, read }) {
  const ledger = await read('/control/ledger/export');
  const records = ledger
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { status, stdout } = runCli(['ledger', 'verify', '-'], { input: ledger });
  expect(status, stdout).toBe(0);
  for (const { seq_no, record_hash } of world.checkpoints)
    expect(records[seq_no - 1]?.record_hash, `the checkpoint at ${seq_no}`).toBe(record_hash);
  expect(startsDuringStops(records, world), 'writes that started under a stop').toEqual([]);
  for (const { kind, action } of records)
    if (kind === 'write.reconciled') world.count(`reconciled: ${action.requested}, ${action.actual}`);
  world.count('ledger records', records.length);
}

/** Checked after each fault, since the next one may make a client reconnect and so hide that it was stuck. */
export async function expectClientsToRecover({ world, read, caseId }, fault) {
  const [newest] = (await read(`/cases/${caseId}/cards?limit=1`)).items;
  for (const { feeds, status } of world.followers) {
    await expect
      .poll(() => ({ ...status(caseId), cursor: feeds.get(caseId).cards.at(-1)?.seq_no }), {
        message: `a client after ${fault}`,
      })
      .toSatisfy(({ cursor }) => cursor >= newest.seq_no);
  }
}

export async function expectClientsCaughtUp(turn) {
  const { followers, cases, count } = turn.world;
  for (const id of cases) {
    const cards = await cardsOf(turn, id);
    for (const { feeds } of followers)
      await expect.poll(() => feeds.get(id).cards, { message: `a client's cards of ${id}` }).toEqual(cards);
    count('cards', cards.length);
  }
  expect(followers.flatMap(({ errors }) => errors)).toEqual([]);
}

export function expectNoErrorLogged({ world }) {
  const lines = world.servers.flatMap(({ output }) => output().split('\n'));
  const errors = lines.filter((line) => /"level":[56]0/.test(line)).map((line) => JSON.parse(line));
  expect(errors.filter(({ err = {}, time }) => !(outageOf(err) && world.wasInTrouble(time, time)))).toEqual(
    [],
  );
}
