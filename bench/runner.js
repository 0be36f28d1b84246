import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { serveChatCompletions } from '#mock/studio/model-endpoint.ts';
import {
  atMost,
  HOME,
  median,
  ms,
  peakMegabytes,
  report,
  timed,
  times,
  within,
  withServer,
} from './measure.js';

const [WAITING, BUSY] = [200, 60];
const callsAt = (turn) => [
  ['get_contract', { name: 'model-turn' }],
  ['store_paper', { key: 'notes', title: 'Notes', markdown: `Turn ${turn}` }],
];

export async function measureRunner() {
  mkdirSync(HOME, { recursive: true });
  const dataDir = mkdtempSync(join(HOME, 'scratch-'));
  const [gaps, asked] = [[[], []], new Set()];
  let [isBusy, last] = [false, 0];
  // A turn runs from one request to the model to the next. Every other one makes a durable call.
  const model = await serveChatCompletions(({ messages }) => {
    const [now, turn] = [performance.now(), messages.filter(({ role }) => role === 'tool').length];
    if (turn > 0) gaps[(turn - 1) % 2].push(now - last);
    last = now;
    if (isBusy && turn < 10) return { calls: [callsAt(turn)[turn % 2]] };
    asked.add(messages[1].content);
    return { calls: [['ask', { text: 'What now?' }]] };
  });
  await withServer(dataDir, async ({ url, call, openCase, say }) => {
    const env = {
      COUNTERSIGN_TOKEN: 'demo-agent',
      COUNTERSIGN_MODEL_URL: model.url,
      COUNTERSIGN_MODEL: 'instant',
    };
    const runner = spawn(process.execPath, ['dist/node/cli.js', 'run', '--url', url], {
      env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const until = async (count) => {
      while (asked.size < count) await setTimeout(20);
    };
    for (let count = 0; count < WAITING; count++) await openCase(`Waiting ${count}`);
    await until(WAITING);
    report(`the runner's peak, with ${WAITING} cases waiting`, within(peakMegabytes(runner.pid), 200, ' MB'));

    isBusy = true;
    const [commands, papers] = [[], []];
    for (let count = 1; count <= BUSY; count++) {
      const { id } = await openCase(`Busy ${count}`);
      await until(WAITING + count);
      await setTimeout(200);
      for (let each = 0; each < 10; each++) {
        commands.push(await timed(() => say(id, 'Working')));
        papers.push(await timed(() => call('agent', `/cases/${id}/papers`, callsAt(each)[1][1])));
      }
    }
    const [command, paper, turn, turnWithPaper] = [commands, papers, ...gaps].map(median);
    report('a command; storing a paper', ms(command), ms(paper));
    report('a turn whose call stores nothing', ms(turn), atMost(turn, command, 3));
    report('a turn that stores a paper', ms(turnWithPaper), times(turnWithPaper, command));
    report(
      'the same, less storing the paper',
      ms(turnWithPaper - paper),
      atMost(turnWithPaper - paper, command, 3),
    );
    runner.kill();
    await once(runner, 'exit');
  });
  await model.close();
  rmSync(dataDir, { recursive: true });
}
