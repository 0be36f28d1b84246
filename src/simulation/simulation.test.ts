import { randomInt } from 'node:crypto';
import { expect, it } from 'vitest';
import {
  expectChainWhole,
  expectClientsCaughtUp,
  expectNoCommandLost,
  expectNoErrorLogged,
  expectWritesRanOnceAsGranted,
} from './testing/guarantees.ts';
import { simulate } from './testing/run.ts';

const isLong = process.env.npm_lifecycle_event === 'simulate';
const seed = Number(process.env.SEED ?? (isLong ? randomInt(2 ** 31) : 8785));
const moves = Number(process.env.MOVES ?? (isLong ? 10_000 : 480));

it(
  `keeps its guarantees under faults, with SEED=${seed} MOVES=${moves}`,
  async () => {
    const turn = await simulate({ seed, moves });
    await expectClientsCaughtUp(turn);
    await expectWritesRanOnceAsGranted(turn);
    await expectChainWhole(turn);
    await expectNoCommandLost(turn);
    expectNoErrorLogged(turn);

    const { tally } = turn.world;
    expect(tally['writes committed'], 'a run in which nothing lands shows nothing').toBeGreaterThan(0);
    for (const what of [
      'approvals refused to lead',
      'took effect: proposal',
      'found in an Inbox: gate',
      'found in an Inbox: gate of a team',
      'approvals by a stand-in',
      'reconciled: write, waiting',
    ])
      expect(tally[what] ?? 0, what).toBeGreaterThan(0);
    if (isLong) console.log(`SEED=${seed}`, Object.fromEntries(Object.entries(tally).sort()));
  },
  360_000 + moves * 600,
);
