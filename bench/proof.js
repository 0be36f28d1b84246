import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { createMockServer } from '#mock/mock-server.ts';
import { growTree } from '#server/oversight/ledger/tree.ts';
import { ensureData, FULL, SMALL } from './data.js';
import { atMost, HOME, median, ms, percentile, report, timed, within, withServer } from './measure.js';

const PROOFS = 200;
const treeOf = (call) => call('auditor', '/control/ledger/tree');

/** Cases from all over the ledger, each of nine records. */
async function proofTime(dataDir, cases) {
  return withServer(dataDir, async ({ call }) => {
    const elapsed = [];
    for (let index = -50; index < PROOFS; index++) {
      const took = await timed(() =>
        call('auditor', `/cases/CS-${3 + ((Math.abs(index) * 7919) % (cases - 3))}/proof`),
      );
      if (index >= 0) elapsed.push(took);
    }
    report(`a proof, at ${(await treeOf(call)).records} records`, ms(median(elapsed)));
    return median(elapsed);
  });
}

/** A store with no tree is what an upgrade starts from. The server is killed when a third is built. */
async function upgrade() {
  const folder = mkdtempSync(join(HOME, 'scratch-'));
  cpSync(FULL, folder, { recursive: true });
  new Database(join(folder, 'countersign.db')).exec('delete from ledger_tree').close();
  const answers = [];
  const buildUntil = (share, signal) =>
    withServer(folder, async ({ call, kill }) => {
      const first = await treeOf(call);
      let tree = first;
      const elapsed = await timed(async () => {
        for (; !tree.ready && tree.built < share * tree.records; tree = await treeOf(call)) {
          answers.push(await timed(() => call('approver', '/inbox')));
          await setTimeout(50);
        }
      });
      report(`the upgrade, from ${first.built} to ${tree.built}`, ms(elapsed));
      await kill(signal);
    });
  await buildUntil(1 / 3, 'SIGKILL');
  await buildUntil(1, 'SIGTERM');
  report('the Inbox meanwhile', `p95 ${ms(percentile(answers, 0.95))}`);
  rmSync(folder, { recursive: true });
}

/** The tree's whole cost to a server: its job, and the look-up that links a record to its case. */
async function costToCommands() {
  const folder = mkdtempSync(join(HOME, 'scratch-'));
  cpSync(FULL, folder, { recursive: true });
  const COMMANDS = 8000;
  let caseId;
  const commands = await withServer(folder, async ({ openCase, say }) => {
    ({ id: caseId } = await openCase('Busy'));
    const agent = async () => {
      for (let count = 0; count < COMMANDS / 32; count++) await say(caseId, 'Working');
    };
    return timed(() => Promise.all(Array.from({ length: 32 }, agent)));
  });
  const store = new Database(join(folder, 'countersign.db'));
  store.exec(`delete from ledger_tree where last > (select max(seq_no) - ${COMMANDS} from ledger)`);
  const link = store.prepare('select record_hash from ledger where case_id = ? order by seq_no desc limit 1');
  const links = await timed(() => Array.from({ length: COMMANDS }, () => link.get(caseId)));
  store.close();
  const server = await createMockServer({ dataDir: folder, basePath: '', env: {}, plays: () => false });
  const tree = await timed(() => growTree.run(server.services));
  await server.close();
  rmSync(folder, { recursive: true });
  report(
    `${COMMANDS} commands; their tree; their links`,
    ms(commands),
    ms(tree),
    ms(links),
    within((100 * (tree + links)) / commands, 10, '%'),
  );
}

export async function measureProof() {
  await ensureData();
  const [small, full] = [await proofTime(SMALL, 1000), await proofTime(FULL, 100_000)];
  report('the larger against the smaller', atMost(full, small, 2));
  await costToCommands();
  await upgrade();
}
