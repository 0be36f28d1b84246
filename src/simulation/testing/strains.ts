import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { AFTER_NO_RETURN, BEFORE_NO_RETURN } from '#server/testing/pauses.ts';
import { makeUnwritable } from '#server/testing/unwritable.ts';
import { whileStopped } from './stops.ts';
import { approveWrite, ROUTINE_SHAPE, WRITE_MOVES } from './write-moves.ts';

const STEPS = Object.entries({ ...BEFORE_NO_RETURN, ...AFTER_NO_RETURN });
const WRITES_A_STRAIN = 3;
/** Longer than a heartbeat may be silent and, at times, than a database waits for a silent transaction. */
const PAUSES_MS = [100, 2500, 2500, 6500];

const isReady = async ({ url }) => (await fetch(`${url}/readyz`)).ok;

/** Only within this time may a server say that its store is out of action. */
async function withStoreInTrouble({ troubles, servers }, work) {
  const trouble = { from: Date.now(), to: Infinity };
  troubles.push(trouble);
  await work();
  for (const server of servers) await expect.poll(() => isReady(server)).toBe(true);
  trouble.to = Date.now();
}

/** On SQLite the hook cannot see the store's statements, so only the target's mark a step. */
function stepsFor({ servers }) {
  if (servers.length > 1) return [...STEPS];
  return STEPS.filter(([name]) => !name.includes('store')).map(([name, [moment, , ...rest]]) => [
    name,
    [moment, ...rest],
  ]);
}

async function pauseAtNextStep(turn) {
  const { world, dice } = turn;
  if (world.stepsDue.length === 0) world.stepsDue = stepsFor(world);
  const [[name, step]] = world.stepsDue.splice(dice.below(world.stepsDue.length), 1);
  const [pauseMs, stops] = [dice.pick(PAUSES_MS), dice.chance(50)];
  const findPaused = () => world.servers.find((server) => server.isPaused());

  await Promise.all(world.servers.map((server) => server.pauseAt(step)));
  const agent = world.strainer();
  let hasPaused = false;
  const proposing = (async () => {
    while (!hasPaused)
      await WRITE_MOVES.proposeWrite({ ...agent, shape: ROUTINE_SHAPE }).then(() => setTimeout(200));
  })();
  await expect.poll(findPaused, { message: `a pause ${name}`, timeout: 100_000 }).toBeDefined();
  hasPaused = true;
  const paused = findPaused();
  await Promise.all(world.servers.filter((server) => server !== paused).map((server) => server.pauseAt()));

  const resume = () => setTimeout(pauseMs).then(() => paused.pauseAt());
  if (stops && world.servers.length > 1) await whileStopped(turn, () => resume().then(() => setTimeout(500)));
  else await resume();
  await proposing;
  world.count(`paused ${name}`);
}

export async function pauseDuringWrites(turn) {
  for (let paused = 0; paused < WRITES_A_STRAIN; paused++)
    await withStoreInTrouble(turn.world, () => pauseAtNextStep(turn));
}

/** A proposal needs its target for the dry run, so the writes are proposed first and approved during the strain. */
async function approveDuring({ world }, strain, lasts) {
  const agent = world.strainer();
  const proposed = [];
  while (proposed.length < WRITES_A_STRAIN) proposed.push(await WRITE_MOVES.proposeWrite(agent));
  const end = await strain();
  const approvals = Promise.all(proposed.map((write) => write?.gate_id && approveWrite(agent, write)));
  await lasts(approvals, proposed);
  await end();
  await approvals;
}

/** However slow the server is, it has then tried the writes that were approved, or is held up by another. */
async function untilTried({ read }, approvals, proposed) {
  await Promise.all([approvals, setTimeout(1500)]);
  const isTried = async () => {
    const { items } = await read('/writes?state=approved&state=running');
    if (!items.some(({ id }) => proposed.some((write) => write?.id === id))) return true;
    const queued = await Promise.all(items.map(({ id }) => read(`/writes/${id}`)));
    return queued.some(({ waits_until }) => waits_until);
  };
  await expect.poll(isTried, { message: 'an approved write is tried' }).toBe(true);
}

/** The dice may give only writes that need no gate or are refused, so it goes on until one has had to wait. */
export async function targetDown(turn) {
  for (let tries = 0; tries < 8; tries++) {
    await approveDuring(turn, turn.world.target.takeDown, (...writes) => untilTried(turn, ...writes));
    const { items } = await turn.read('/control/audit?kind=write.reconciled&limit=500');
    if (items.some(({ record }) => record.action.actual === 'waiting')) return;
  }
}

export const targetLocked = (turn) => approveDuring(turn, turn.world.target.lock, () => setTimeout(4000));

export const targetSlow = (turn) => approveDuring(turn, turn.world.target.slowDown, () => setTimeout(2500));

export function fullDisk(turn) {
  const [{ databaseUrl, pid }] = turn.world.servers;
  const fill = () => makeUnwritable({ databaseUrl, pid: pid() });
  return withStoreInTrouble(turn.world, () => approveDuring(turn, fill, () => setTimeout(1500)));
}
