import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { apiClient } from '#server/testing/api-client.ts';
import { whileStopped } from './stops.ts';
import { WRITE_MOVES } from './write-moves.ts';

const aWhile = (dice) => setTimeout(dice.below(300));
const setSwitches = ({ url }, switches) => apiClient(url, 'demo-admin').run('/mock/switches', switches);

export function kill({ world, dice }) {
  return dice.pick(world.servers).restart('SIGKILL');
}

/** A write takes milliseconds, so a kill at a random moment would seldom meet one. */
export async function killDuringWrite(turn) {
  const { world, dice } = turn;
  for (let tries = 0; tries < 20; tries++) {
    if ((await WRITE_MOVES.proposeWrite(turn))?.state === 'approved') break;
  }
  await setTimeout(dice.below(8));
  await Promise.all(world.servers.map((server) => server.restart('SIGKILL')));
}

export async function shutDown({ world, dice }) {
  expect(await dice.pick(world.servers).restart('SIGTERM'), 'the exit status after SIGTERM').toBe(0);
}

export function dropClient({ world, dice }) {
  return dice.pick(world.followers).drop();
}

export async function dropHub({ world, dice }) {
  const server = dice.pick(world.servers);
  await setSwitches(server, { hub_down: true });
  await aWhile(dice);
  await setSwitches(server, { hub_down: false });
}

export function loseReply({ world, dice }) {
  return setSwitches(dice.pick(world.servers), { fail_next: 'reply' });
}

export const stopAgents = (turn) => whileStopped(turn, () => aWhile(turn.dice));
