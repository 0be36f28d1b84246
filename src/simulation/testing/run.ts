import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '#server/testing/test-server.ts';
import { callerIn } from './caller.ts';
import { CASE_MOVES } from './case-moves.ts';
import { diceFor } from './dice.ts';
import * as crashes from './faults.ts';
import { follower } from './follower.ts';
import { expectClientsToRecover } from './guarantees.ts';
import { invariantsOf } from './invariants.ts';
import { PEOPLE_MOVES } from './people-moves.ts';
import { startServers } from './servers.ts';
import * as strains from './strains.ts';
import { auditedTarget } from './target.ts';
import { addTeams, TEAM_MOVES } from './team-moves.ts';
import { SHAPES, WRITE_MOVES } from './write-moves.ts';

const MOVES = { ...CASE_MOVES, ...WRITE_MOVES, ...PEOPLE_MOVES, ...TEAM_MOVES };
const FAULTS = { ...crashes, ...strains };
const MOVE_WEIGHTS = {
  openCase: 1,
  postMessage: 14,
  askQuestion: 4,
  answerQuestion: 4,
  actOnCase: 8,
  openGate: 4,
  decideGate: 26,
  proposeWrite: 20,
  decideBatch: 5,
  revertWrite: 5,
  resolveWrites: 1,
  submitClaim: 3,
  postEvidence: 2,
  keepCheckpoint: 3,
  askForGate: 2,
  proposeKnowledge: 2,
  askForException: 1,
  releaseDraft: 2,
  handOver: 2,
  sendRequest: 1,
  dismissNotices: 2,
  askTeam: 4,
  changeRoster: 1,
};
const PLAYERS = 6;
const CASES_IN_PLAY = 4;
const MOVES_BETWEEN_FAULTS = 60;

async function createWorld(seed) {
  const dataDir = scratchFolder();
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  const world = {
    target: auditedTarget(dataDir),
    servers: await startServers(dataDir),
    ended: end.signal,
    cases: [],
    journal: [],
    checkpoints: [],
    noticeSubjects: new Map(),
    stops: [],
    stepsDue: [],
    troubles: [],
    wasInTrouble: (from, to) => world.troubles.some((trouble) => trouble.from <= to && from <= trouble.to),
    marks: 0,
    tally: {},
    newMark: () => `Mark ${++world.marks}`,
    count: (what, times = 1) => (world.tally[what] = (world.tally[what] ?? 0) + times),
    /** Gives a player of that name its next turn, each time on one of the newest cases. */
    player(name) {
      const dice = diceFor(seed, name);
      // The caller has dice of its own, because how often it throws depends on timing.
      const caller = callerIn(world, diceFor(seed, `${name} calls`));
      return () => ({ world, dice, ...caller, caseId: dice.pick(world.cases.slice(-CASES_IN_PLAY)) });
    },
  };
  onTestFinished(() => end.abort());
  world.followers = ['engineer', 'approver', 'auditor'].map((persona, index) =>
    follower(world, world.player(persona)(), world.servers[index % world.servers.length].url, persona),
  );
  return world;
}

async function setUp(nextTurn) {
  for (let opened = 0; opened <= CASES_IN_PLAY; opened++) await MOVES.openCase(nextTurn());
  const { world, read, command } = nextTurn();
  const [caseId] = world.cases;
  // The first case is out of the players' reach, so a strain can count on its being open.
  const strainer = world.player('strainer');
  world.strainer = () => ({ ...strainer(), caseId });
  for (const shape of SHAPES) {
    const { gate_id } = await command('agent', `/cases/${caseId}/shapes`, { shape, why: 'To play with.' });
    const { row_version, artefact_hash } = await read(`/gates/${gate_id}`);
    await command('approver', `/gates/${gate_id}/decide`, {
      decision: 'approve',
      row_version,
      artefact_hash,
    });
  }
}

/** Lets all approved work run, then stops every agent, so that what is checked holds still. */
async function settle(turn) {
  const { world, read, command } = turn;
  for (const id of world.cases) {
    const { state, row_version } = await read(`/cases/${id}`);
    if (state === 'paused')
      await command('engineer', `/cases/${id}/actions`, { action: 'resume', row_version });
  }
  const unfinished = async () =>
    (await read('/writes?state=approved&state=running')).items.filter(({ case_id }) =>
      world.cases.includes(case_id),
    );
  await expect.poll(unfinished, { message: 'every approved write gets an outcome' }).toEqual([]);
  await command('admin', '/control/kill-switch', { scope: 'all', reason: 'The run is over.' });
  await expect.poll(async () => (await read('/writes?state=running')).items).toEqual([]);
  await MOVES.resolveWrites(turn);
}

/** Plays some moves side by side while faults strike. Gives a last turn, for the checks. */
export async function simulate({ seed, moves }) {
  const world = await createWorld(seed);
  const host = world.player('host');
  world.checkInvariants = await invariantsOf(world.player('inspector')());
  await setUp(host);
  await addTeams(world.player('organiser')());

  let played = 0;
  let lastMove = Infinity;
  async function play(nextTurn) {
    while (played++ < lastMove) {
      const turn = nextTurn();
      await MOVES[turn.dice.weighted(MOVE_WEIGHTS)](turn);
      await world.checkInvariants();
    }
  }

  async function strike(nextTurn) {
    let due = [];
    const spacing = Math.min(MOVES_BETWEEN_FAULTS, Math.floor(moves / (Object.keys(FAULTS).length + 1)));
    for (let at = spacing; at < moves; at += spacing) {
      while (played < at) await setTimeout(5, undefined, { signal: world.ended });
      const turn = nextTurn();
      // Drawn without putting back, so that a short run meets every fault.
      if (due.length === 0) due = Object.keys(FAULTS).sort();
      const [name] = due.splice(turn.dice.below(due.length), 1);
      await FAULTS[name](turn);
      await expectClientsToRecover(turn, name);
      world.count(`fault: ${name}`);
    }
    // Play goes on after the last fault, so that no reconnect can hide a missing event.
    lastMove = Math.max(moves, played + MOVES_BETWEEN_FAULTS);
  }

  const players = Array.from({ length: PLAYERS }, (_, index) => world.player(`player ${index}`));
  await Promise.all([strike(world.player('faults')), ...players.map(play)]);
  world.count('moves', lastMove);
  await settle(host());
  return host();
}
