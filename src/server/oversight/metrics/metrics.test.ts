import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { UNLOCK_LEDGER } from '../ledger/testing/tamper.ts';
import { appendScript } from './testing/ledger-script.ts';

const MARCH = 'from=2021-03-01&to=2021-03-03';

async function withWorkedExample() {
  const server = await startTestServer();
  const [a, b, c] = [
    await server.openCase(),
    await server.openCase(),
    await server.openCase({ module: 'development' }),
  ];
  const claim = (id, actual, agent_id = 'support-agent') => ({ id, actual, agent_id });
  await appendScript(server.services, [
    ['2021-03-01T09:00Z', 'case.opened', a],
    ['2021-03-01T09:10Z', 'message.posted', a, { actual: 'plan', counts: { predicted_minutes: 60 } }],
    ['2021-03-01T09:20Z', 'gate.opened', a, { id: 'G1' }],
    ['2021-03-01T09:22Z', 'gate.decided', a, { id: 'G1', actual: 'open' }],
    ['2021-03-01T09:30Z', 'gate.decided', a, { id: 'G1', actual: 'approved' }],
    ['2021-03-01T09:31Z', 'write.committed', a, { id: 'W1' }],
    ['2021-03-01T09:35Z', 'message.posted', a, { actual: 'plan', counts: { predicted_minutes: 110 } }],
    ['2021-03-01T09:40Z', 'claim.decided', a, claim('C1', 'unverified')],
    ['2021-03-01T11:00Z', 'case.closed', a],
    ['2021-03-01T23:30Z', 'case.opened', b],
    ['2021-03-01T23:40Z', 'gate.opened', b, { id: 'G2' }],
    ['2021-03-02T00:00Z', 'gate.decided', b, { id: 'G2', actual: 'rejected' }],
    ['2021-03-02T08:00Z', 'acceptance.decided', a, { actual: 'returned' }],
    ['2021-03-02T08:00Z', 'case.reopened', a],
    ['2021-03-02T08:30Z', 'write.reverted', a, { id: 'W1' }],
    ['2021-03-02T08:40Z', 'case.opened', c],
    ['2021-03-02T08:40Z', 'message.posted', c, { actual: 'plan', counts: { predicted_minutes: 100 } }],
    ['2021-03-02T08:45Z', 'gate.opened', c, { id: 'G3' }],
    ['2021-03-02T09:45Z', 'gate.decided', c, { id: 'G3', actual: 'approved' }],
    ['2021-03-02T09:46Z', 'claim.decided', c, claim('C2', 'refuted', 'dev-agent')],
    ['2021-03-02T09:50Z', 'case.closed', c],
    ['2021-03-02T10:00Z', 'acceptance.decided', c, { actual: 'accepted' }],
  ]);
  // Read in between, so that what follows has to correct totals that are already stored.
  await server.as('auditor').read('/metrics');
  await appendScript(server.services, [
    ['2021-03-03T08:00Z', 'claim.decided', a, claim('C1', 'verified')],
    ['2021-03-03T08:30Z', 'claim.decided', a, claim('C1', 'verified')],
    ['2021-03-03T09:00Z', 'case.closed', a],
    ['2021-03-03T09:10Z', 'acceptance.decided', a, { actual: 'accepted' }],
    ['2021-03-03T09:20Z', 'case.cancelled', b],
  ]);
  return { ...server, a, read: server.as('auditor').read };
}

describe('figures', () => {
  it('equal an example worked out by hand', async () => {
    const { read } = await withWorkedExample();
    const { total, buckets, agents } = await read(`/metrics?${MARCH}`);
    expect(total).toEqual({
      from: '2021-03-01',
      to: '2021-03-03',
      counts: {
        case_opened: 3,
        case_closed: 3,
        case_cancelled: 1,
        estimate: 2,
        gate_approved: 2,
        gate_rejected: 1,
        write_committed: 1,
        write_reverted: 1,
        claim_verified: 1,
        claim_refuted: 1,
        first_accepted: 1,
        first_returned: 1,
      },
      // 70 minutes, 2 hours and 48 hours. The 95th percentile is nine tenths of the way from the second to the third.
      cycle_time: { median: 7200, p95: 7200 + 0.9 * 46 * 3600, approximate: false },
      // 10, 20 and 60 minutes.
      gate_wait: { median: 1200, p95: 56 * 60, approximate: false },
      approval_rate: 2 / 3,
      first_time_acceptance: 0.5,
      predicted_minutes: (60 + 100) / 2,
      actual_minutes: (110 + 70) / 2,
    });
    expect(buckets.map(({ counts }) => counts.case_opened)).toEqual([2, 1, undefined]);
    expect(buckets.map(({ approval_rate }) => approval_rate)).toEqual([1, 0.5, null]);
    expect(buckets[0].counts.claim_unverified).toBeUndefined();
    expect(agents.map(({ agent, counts }) => [agent.name, counts])).toEqual([
      ['Development agent', { claim_refuted: 1 }],
      ['Support agent', { claim_verified: 1 }],
    ]);
    const third = await read('/metrics?from=2021-03-03&to=2021-03-04&module=development');
    expect([third.total.counts, third.previous.gate_wait.median]).toEqual([{}, 3600]);
  });

  it('each open exactly the records that were counted, a page at a time', async () => {
    const { read, a } = await withWorkedExample();
    const { total, buckets } = await read(`/metrics?${MARCH}&zone=Asia/Kathmandu`);
    for (const { from, to, counts } of [total, ...buckets]) {
      for (const [measure, count] of Object.entries(counts)) {
        const { items } = await read(
          `/metrics/records?from=${from}&to=${to}&zone=Asia/Kathmandu&measure=${measure}`,
        );
        expect(items, `${measure} from ${from}`).toHaveLength(count);
      }
    }
    const gates = `/metrics/records?${MARCH}&measure=gate_approved&measure=gate_rejected&limit=2`;
    const first = await read(gates);
    const second = await read(`${gates}&cursor=${first.next}`);
    expect([...first.items, ...second.items].map(({ seconds }) => seconds)).toEqual([3600, 1200, 600]);
    expect(second.next).toBeNull();
    const verdicts = `/metrics/records?${MARCH}&measure=claim_verified&measure=claim_unverified&measure=claim_refuted`;
    expect((await read(`${verdicts}&agent_id=support-agent`)).items).toMatchObject([
      { measure: 'claim_verified', case: { id: a.id }, record: { at: '2021-03-03T08:00:00.000Z' } },
    ]);
  });

  it('follow real commands at once, and come out the same when rebuilt from record 1', async () => {
    const { as, services, openGate, decide, act, advanceClock, records } = await startTestServer({
      stories: 'all',
    });
    const figures = async () => ({
      ...(await as('auditor').read('/metrics?zone=Europe/London')),
      progress: null,
    });
    const earlier = (await figures()).total.counts;
    const gate = await openGate();
    await advanceClock(1);
    await decide('approver', gate);
    await act(gate.case_id, 'close');
    const running = await figures();
    expect(running.total.counts.gate_approved).toBeGreaterThan(earlier.gate_approved);

    await services.store.write((db) => db.updateTable('metric_totals').set({ totals: '{}' }).execute());
    expect((await figures()).total.counts).not.toEqual(running.total.counts);
    expect((await as('engineer').post('/metrics/rebuild')).status).toBe(403);
    expect((await as('admin').run('/metrics/rebuild')).projected).toBe(0);
    await services.jobs.settle();
    expect(await figures()).toEqual(running);
    expect((await records()).filter(({ target }) => target.type === 'projection')).toHaveLength(1);
  });

  it('put each record in the day of its zone, and read percentiles of many to within 5%', async () => {
    const { as, services, openCase } = await startTestServer();
    const onCase = await openCase();
    const start = Date.parse('2021-03-10T00:00Z');
    const gates = fc.sample(fc.tuple(fc.nat(28 * 96), fc.constantFrom(-1, 0, 1), fc.nat(3 * 86_400)), {
      numRuns: 2100,
      seed: 7,
      unbiased: true,
    });
    const decided = gates
      .map(([quarter, nudge, wait]) => ({ at: start + quarter * 900_000 + nudge, wait }))
      .sort((x, y) => x.at - y.at);
    await appendScript(
      services,
      decided.flatMap(({ at, wait }, index) => [
        [at - wait * 1000, 'gate.opened', onCase, { id: `G${index}` }],
        [at, 'gate.decided', onCase, { id: `G${index}`, actual: 'approved' }],
      ]),
    );
    await services.jobs.settle();

    // The clocks of three of these change in the period: Havana's at midnight, Lord Howe's by half an hour.
    for (const zone of [
      'UTC',
      'Europe/London',
      'America/Havana',
      'Asia/Kathmandu',
      'Australia/Lord_Howe',
      'Pacific/Kiritimati',
    ]) {
      const dayOf = new Intl.DateTimeFormat('sv', { timeZone: zone });
      const days = decided.map(({ at }) => dayOf.format(at));
      const { buckets } = await as('auditor').read(`/metrics?from=2021-03-08&to=2021-04-09&zone=${zone}`);
      for (const { from, counts } of buckets)
        expect(counts.gate_approved ?? 0, `${from} in ${zone}`).toBe(
          days.filter((day) => day === from).length,
        );
    }
    const { total, buckets } = await as('auditor').read('/metrics?from=2021-03-03&to=2021-04-09&grain=week');
    const waits = decided.map(({ wait }) => wait).sort((x, y) => x - y);
    expect(total.gate_wait.approximate).toBe(true);
    expect(Math.abs(total.gate_wait.median / waits[1050] - 1)).toBeLessThan(0.05);
    expect(Math.abs(total.gate_wait.p95 / waits[1994] - 1)).toBeLessThan(0.05);
    expect([buckets[0], buckets.at(-1)]).toMatchObject([
      { from: '2021-03-03', to: '2021-03-07' },
      { from: '2021-04-05', to: '2021-04-09' },
    ]);
  });

  it('are refused with the cause named, and to all but staff', async () => {
    const { as } = await startTestServer();
    for (const [persona, path, code] of [
      ['auditor', '/metrics?zone=Mars/Olympus', 'unknown_zone'],
      ['auditor', '/metrics?to=2021-02-30', 'unknown_day'],
      ['auditor', '/metrics?from=2021-03-02&to=2021-03-01', 'period_reversed'],
      ['auditor', '/metrics?from=2019-01-01&to=2021-01-01&grain=day', 'too_many_buckets'],
      ['auditor', '/metrics/records?measure=estimate&cursor=soon', 'invalid_cursor'],
      ['customer', '/metrics', 'forbidden'],
      ['agent', '/metrics/records?measure=estimate', 'forbidden'],
    ])
      expect((await as(persona).get(path)).body.code, path).toBe(code);
  });
});

it('leaves out a record that cannot be read, and says so', async () => {
  const { as, services, openCase, stop } = await startTestServer();
  const { store } = services;
  const [damaged, sound] = [await openCase(), await openCase()];
  await as('auditor').read('/metrics');
  for (const statement of UNLOCK_LEDGER[store.dialect])
    await store.write((db) => sql.raw(statement).execute(db));
  await store.write((db) =>
    db
      .updateTable('ledger')
      .set({ line: 'not JSON' })
      .where('kind', '=', 'case.opened')
      .where('case_id', '=', damaged.id)
      .execute(),
  );
  const opened = async () => (await as('auditor').read('/metrics/records?measure=case_opened')).items;
  expect(await opened()).toMatchObject([{ case: { id: sound.id } }]);
  await as('admin').run('/metrics/rebuild');
  expect((await as('auditor').read('/metrics')).progress.unreadable).toBe(1);
  await stop({ check: false });
});
