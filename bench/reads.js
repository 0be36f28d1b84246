import { ensureData, FULL, TENTH } from './data.js';
import { atMost, ms, percentile, report, timed, within, withServer } from './measure.js';

const WARM_UP = 50;
const SAMPLES = 200;

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const METRICS = `/metrics?from=${daysAgo(110)}&to=${daysAgo(0)}&zone=Europe/London`;

/** Asked by the approver, unless another is named. */
const READS = {
  Inbox: '/inbox',
  'the Inbox of someone in no team': ['lead', '/inbox'],
  'sidebar counts': '/counts',
  cases: '/cases',
  'active cases of a module': '/cases?state=open&state=paused&module=development',
  'ended cases': '/cases?state=closed&state=cancelled',
  'past gates': '/gates?state=approved&state=rejected&state=expired',
  'search, a common word': '/search?q=premium',
  'search, one policy': '/search?q=policy%207777',
  'search within cases': '/cases?q=renewal%20late',
  metrics: METRICS,
  audit: '/control/audit',
  'audit by kind and actor': '/control/audit?kind=gate.decided&actor=approver',
  'audit of a day long ago': `/control/audit?from=${daysAgo(97)}T00:00:00Z&to=${daysAgo(96)}T00:00:00Z`,
  'open gates': '/gates?state=open',
  'write log': '/writes',
  'writes to one row': '/writes?table=products&key=771',
  "an agent's gates": ['agent', '/gates'],
  "an agent's due tasks": ['agent', '/tasks'],
};

/** The two servers are asked in turns, so that a slow moment of the machine falls on both. */
async function compare(servers) {
  const profiles = await servers[0].call('approver', '/studio/artefacts?kind=agent_profile&key=support');
  const outcomes = `/studio/artefacts/${profiles.items[0].id}/outcomes`;
  for (const [name, read] of Object.entries({ ...READS, "a profile's outcomes": outcomes })) {
    const [persona, path] = Array.isArray(read) ? read : ['approver', read];
    const samples = servers.map(() => []);
    for (let run = 0; run < WARM_UP + SAMPLES; run++)
      for (const [at, { call }] of servers.entries())
        samples[at].push(await timed(() => call(persona, path)));
    const [tenth, full] = samples.map((each) => percentile(each.slice(WARM_UP), 0.95));
    report(
      `p95 of ${name}`,
      `tenth ${ms(tenth)}`,
      `full ${within(full, 100, ' ms')}`,
      atMost(full, tenth, 2),
    );
  }
}

export async function measureReads() {
  await ensureData();
  await withServer(TENTH, (tenth) => withServer(FULL, (full) => compare([tenth, full])));
}
