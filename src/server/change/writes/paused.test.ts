import { describe, expect, it } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { startService } from '#connectors/testing/service.ts';
import { whereId } from '#core/writes/testing/examples.ts';
import { shortcuts } from '#server/testing/api-client.ts';
import { ABOUT_TO_SEND, AFTER_NO_RETURN, BEFORE_NO_RETURN } from '#server/testing/pauses.ts';
import { organisationFolder } from '#server/testing/test-server.ts';
import { countedPolicies } from './testing/counted-policies.ts';
import { lastingShape, writeSteps } from './testing/proposals.ts';
import { serverProcesses } from './testing/server-process.ts';

const STEPS = { ...BEFORE_NO_RETURN, ...AFTER_NO_RETURN };
const reason = 'A test.';
const eventually = (read, message) => expect.poll(read, { message, timeout: 50_000 });

describe.runIf(process.env.TEST_STORE === 'postgres')(
  'of two servers on PostgreSQL, one is held by SIGSTOP',
  () => {
    const forkServer = serverProcesses();

    async function twoServers(kind, address, silenceMs = '1500') {
      const dataDir = await organisationFolder();
      const env = {
        COUNTERSIGN_CONNECTOR_TARGET: address,
        COUNTERSIGN_WRITE_SILENCE_MS: silenceMs,
        COUNTERSIGN_RATE_LIMIT: '1000000',
      };
      const servers = await Promise.all([forkServer(dataDir, env), forkServer(dataDir, env)]);
      const settings = { title: 'Target', kind, address_env: 'COUNTERSIGN_CONNECTOR_TARGET' };
      await servers[0].as('admin').run('/control/connectors/policy-db', { row_version: 1, settings });

      /** Approves a write, and gives the steps of a person at whichever server was not paused while running it. */
      return async function pauseDuring(shape, step) {
        const first = await writeSteps({ ...servers[0], ...shortcuts(servers[0].as) });
        const { id, gate_id } = await first.propose(shape);
        await Promise.all(servers.map((server) => server.pauseAt(step)));
        // Its answer may wait for the end of the pause.
        const decided = first.decideGate(gate_id).catch(() => undefined);
        await eventually(() => servers.some((server) => server.isPaused())).toBe(true);
        const [paused, other] = servers[0].isPaused() ? servers : servers.toReversed();
        await other.pauseAt();

        const { as } = other;
        const { act, decide, records } = shortcuts(as);
        const read = (writeId = id) => as('approver').read(`/writes/${writeId}`);
        return {
          id,
          as,
          read,
          reaches: (state, writeId) =>
            eventually(async () => (await read(writeId)).state, `${writeId ?? id} is ${state}`).toBe(state),
          cancel: () => act(first.caseId, 'cancel', { reason }),
          approve: async (gateId) =>
            decide('approver', await as('approver').read(`/gates/${gateId}`), 'approve'),
          stop: () => as('admin').run('/control/kill-switch', { scope: 'all', reason }),
          release: ({ id: stopId, row_version }) =>
            as('admin').run(`/control/kill-switch/${stopId}/release`, { row_version, reason }),
          ledger: async (targetId = id) => (await records()).filter(({ target }) => target.id === targetId),
          /** Lets it go on, until it has done all that it was going to. */
          async resume() {
            await paused.pauseAt();
            await decided;
            await paused.as('admin').run('/mock/clock', { advance_s: 1 });
          },
        };
      };
    }

    async function onDatabase(silenceMs) {
      const { exec, select, environment } = await DATABASES[1].open();
      await exec(countedPolicies('PostgreSQL', 20));
      const pauseDuring = await twoServers('postgres', environment.TARGET_URL, silenceMs);
      let row = 0;
      return async (step, form = 'A') => {
        const id = ++row;
        const shape = lastingShape([{ action: 'update', values: { premium: 'new' }, where: whereId(id) }], {
          form,
        });
        return {
          ...(await pauseDuring(shape, STEPS[step])),
          runs: async () => (await select(`SELECT FROM runs WHERE id = ${id} AND premium = 'new'`)).length,
          premium: async () => (await select(`SELECT premium FROM policies WHERE id = ${id}`))[0].premium,
          setPremium: (value) =>
            exec(`SET lock_timeout = '40s'; UPDATE policies SET premium = '${value}' WHERE id = ${id}`),
        };
      };
    }

    it('and after a stop and a cancellation, its write does not run, or the stop names it and the record ends true', async () => {
      // So long that the stop always comes before the other server takes the write over.
      const pauseAt = await onDatabase('600000');
      for (const step of Object.keys(STEPS)) {
        const write = await pauseAt(step);
        const stop = await write.stop();
        expect((await write.cancel()).status, step).toBe(200);
        const named = stop.in_flight.map(({ id }) => id);
        const [{ lineage }] = await write.ledger(stop.id);
        expect(lineage.in_flight_1, step).toBe(named[0]);
        if (step in BEFORE_NO_RETURN)
          expect([named, (await write.read()).state], step).toEqual([[], 'withdrawn']);
        else expect((await write.read()).state, step).not.toBe('withdrawn');
        const runsAtStop = await write.runs();

        await write.resume();
        await eventually(
          async () => (await write.as('admin').read('/control/kill-switch?engaged=true')).items[0].state,
        ).toBe('stopped');
        if (!named.includes(write.id)) expect(await write.runs(), step).toBe(runsAtStop);
        expect(await write.runs(), step).toBe((await write.read()).state === 'committed' ? 1 : 0);
        await write.release(stop);
      }
    });

    it.each([
      ['A', Object.keys(STEPS)],
      ['B', ['as it connects', 'about to commit']],
    ])(
      'while the other runs its write in form %s and a person reverts that, it has run once',
      async (form, steps) => {
        const pauseAt = await onDatabase();
        for (const step of steps) {
          const write = await pauseAt(step, form);
          await write.reaches('committed');
          const { row_version } = await write.read();
          const revert = await write
            .as('engineer')
            .run(`/writes/${write.id}/revert`, { row_version, reason });
          await write.approve(revert.gate_id);
          await write.reaches('reverted');

          await write.resume();
          expect([await write.runs(), await write.premium(), (await write.read()).state], step).toEqual([
            1,
            'old',
            'reverted',
          ]);
          const commits = (await write.ledger()).filter(({ kind }) => kind === 'write.committed');
          expect(commits, step).toHaveLength(1);
        }
      },
    );

    it('and the target tells by its transaction what the rows no longer show', async () => {
      const pauseAt = await onDatabase();
      const undone = await pauseAt('having committed');
      await undone.setPremium('old');
      await undone.reaches('committed');
      await undone.resume();
      expect([await undone.runs(), await undone.premium()]).toEqual([1, 'old']);
      expect((await undone.ledger()).at(-1).action).toEqual({ requested: 'late_result', actual: 'all' });

      // This update waits until the database has ended the paused server's transaction.
      const matched = await pauseAt('about to commit');
      await matched.setPremium('new');
      await matched.reaches('rolled_back');
      await matched.resume();
      expect((await matched.read()).state).toBe('rolled_back');
    });

    it('about to send a request, which is unknown and in an Inbox until its late result is recorded', async () => {
      const { origin, requests } = await startService();
      const pauseDuring = await twoServers('http', origin);
      const write = await pauseDuring(
        lastingShape([{ method: 'POST', path: '/1', landed_path: '/1' }]),
        ABOUT_TO_SEND,
      );
      await write.reaches('unknown');
      expect(await write.stop()).toMatchObject({
        state: 'stop_requested',
        in_flight: [{ id: write.id, state: 'unknown' }],
      });
      const { row_version, artefact_hash } = await write.as('approver').read(`/inbox/${write.id}`);
      await write
        .as('approver')
        .run(`/writes/${write.id}/resolve`, { decision: 'not_landed', row_version, artefact_hash, reason });

      await write.resume();
      expect(await write.read()).toMatchObject({
        state: 'committed',
        reason: expect.stringMatching('has since reported'),
      });
      expect(requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
    });
  },
);
