import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMockServer } from '#mock/mock-server.ts';
import { actOnCase } from '#server/work/cases/act-on-case.ts';
import { openCase } from '#server/work/cases/open-case.ts';
import { decideGate } from '#server/approval/gates/decide-gate.ts';
import { openGate } from '#server/approval/gates/open-gate.ts';
import { postMessage } from '#server/work/messages/post-message.ts';
import { createShop } from '#server/change/writes/testing/shop.ts';
import { everyTeam } from '#server/people/index.ts';
import { putTeam } from '#server/people/teams/teams.ts';
import { principalOf } from '#server/platform/auth/credentials.ts';
import { readerFor } from '#server/platform/context.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { transact } from '#server/platform/transact.ts';
import { HOME, report, timed } from './measure.js';
import { runnerCases } from './runner-cases.js';

export const SMALL = join(HOME, 'small');
export const TENTH = join(HOME, 'tenth');
export const FULL = join(HOME, 'full');
const SHOP = join(HOME, 'target');
const INDEX = join(HOME, 'index.json');

const CASES = 100_000;
const CASES_A_BATCH = 100;
const DAYS = 100;
const MODULES = ['support', 'configuration', 'development'];
/** The third module has no team, so its gates go to every approver. */
const TEAMS = { configuration: 'approver2', development: 'approver' };
const CUSTOMERS = ['alder', 'kestrel', 'marlow'];
const SUBJECTS = ['premium', 'renewal', 'schedule', 'commission', 'excess', 'mandate', 'certificate'];
const FAULTS = ['is wrong', 'is missing', 'was sent twice', 'is late', 'cannot be opened'];

const approverOf = ({ module }) => TEAMS[module] ?? 'approver';
const progress = (text) => ({ kind: 'progress', payload: { text } });

/** Runs the commands' own functions, with all their reactions, and skips only HTTP and its receipts. */
async function withCommands(dataDir, work) {
  const server = await createMockServer({ dataDir, basePath: '', env: {}, plays: () => false });
  const { services } = server;
  const actors = {};
  for (const persona of ['admin', 'agent', 'approver', 'approver2', 'engineer'])
    actors[persona] = await principalOf(readerFor(services), `demo-${persona}`);
  const eachAs = (persona, items, run) =>
    transact(services, actors[persona], async (change) => {
      const results = [];
      for (const [index, item] of items.entries()) results.push(await run(change, item, index));
      return results;
    });
  const setTeams = (modulesOf) =>
    eachAs('admin', Object.entries(TEAMS), async (change, [id, member]) => {
      const earlier = (await everyTeam(change.db)).find((team) => team.id === id);
      await putTeam(change, id, { name: id, members: [member], modules: modulesOf(id) }, earlier);
    });
  await setTeams((id) => [id]);
  const result = await work({ clock: services.options.clock, eachAs, runner: runnerCases(server) });
  // The gates that wait stay with their teams. The mock's own stories, which come later, know of none.
  await setTeams(() => []);
  await services.jobs.settle();
  report(dataDir, `${(await ledgerHead(services.store.db)).seq_no} records`);
  await server.close();
  return result;
}

async function workUpToGate(change, { row, number, waits }) {
  await postMessage(change, row, {
    kind: 'plan',
    payload: { steps: [{ text: 'Find the cause' }], predicted_minutes: 20 + (number % 90) },
  });
  for (let step = 0; step < 4; step++)
    await postMessage(change, row, progress(`Step ${step} of the usual work`));
  const gate = await openGate(change, row, {
    kind: 'request',
    packet: { title: `Mend: ${row.title}` },
    expires_in_s: 10 * DAYS * 86_400,
  });
  return { row, gate, waits };
}

/**
 * A case leaves nine records, and a tenth goes to the one long case. Of every ten cases, one still waits at its gate,
 * one has made a write, and one a tool call. A runner has taken turns on those three.
 */
async function addCases({ clock, eachAs, runner }, from, to, longCase) {
  for (let first = from; first < to; first += CASES_A_BATCH) {
    clock.moveTo(Date.now() - (1 - first / CASES) * DAYS * 86_400_000);
    const numbers = Array.from({ length: CASES_A_BATCH }, (_, index) => first + index);
    const opened = await eachAs('agent', numbers, async (change, number) => {
      const row = await openCase(change, {
        module: MODULES[number % 3],
        title: `The ${SUBJECTS[number % 7]} of policy ${number} ${FAULTS[number % 5]}`,
        customer_id: CUSTOMERS[(number % 11) % 3],
      });
      await postMessage(change, longCase, progress(`Card ${number + 1}`));
      const byRunner = [runner.waiting, runner.withWrite, runner.withToolCall][number % 10];
      return { row, number, waits: number % 10 === 0, byRunner };
    });
    const gated = await eachAs(
      'agent',
      opened.filter(({ waits, byRunner }) => waits || !byRunner),
      workUpToGate,
    );
    clock.advance(600 + (first % 4700));
    for (const persona of Object.values(TEAMS))
      await eachAs(
        persona,
        gated.filter(({ row, waits }) => !waits && approverOf(row) === persona),
        (change, { gate }) => decideGate(change, gate.id, { ...gate, decision: 'approve' }),
      );
    for (const { row, number, byRunner } of opened) await byRunner?.(row, number, approverOf(row));
    await eachAs(
      'engineer',
      opened.filter(({ waits }) => !waits),
      (change, { row }) => actOnCase(change, row, { action: 'close' }),
    );
  }
}

async function build() {
  for (const folder of [SMALL, TENTH, FULL, SHOP]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(SHOP, { recursive: true });
  const [short, long] = await withCommands(SMALL, async (tools) => {
    const { eachAs, runner } = tools;
    const shop = { id: 'shop', settings: createShop(SHOP, CASES) };
    await runner.people.as('admin').POST('/control/connectors', { body: shop });
    const both = await eachAs('agent', ['50 cards', 'Many cards'], (change, title) =>
      openCase(change, { module: 'support', title }),
    );
    await eachAs('agent', Array(49).fill(), (change, _item, index) =>
      postMessage(change, both[0], progress(`Card ${index + 1}`)),
    );
    await addCases(tools, 0, CASES / 100, both[1]);
    return both;
  });
  cpSync(SMALL, TENTH, { recursive: true });
  await withCommands(TENTH, (tools) => addCases(tools, CASES / 100, CASES / 10, long));
  cpSync(TENTH, FULL, { recursive: true });
  await withCommands(FULL, (tools) => addCases(tools, CASES / 10, CASES, long));
  writeFileSync(
    INDEX,
    JSON.stringify({
      short: { id: short.id, newest: 'Card 49' },
      long: { id: long.id, newest: `Card ${CASES}` },
    }),
  );
}

/** Builds the data sets once, and keeps them. Gives the two cases whose pages are timed. */
export async function ensureData() {
  if (!existsSync(INDEX)) report('building the data', `${Math.round((await timed(build)) / 1000)} s`);
  return JSON.parse(readFileSync(INDEX, 'utf8'));
}
