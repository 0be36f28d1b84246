import { ensureData, FULL, TENTH } from './data.js';
import { atMost, ms, percentile, report, timed, within, withServer } from './measure.js';

const WARM_UP = 50;
const SAMPLES = 200;

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const METRICS = `/metrics?from=${daysAgo(110)}&to=${daysAgo(0)}&zone=Europe/London`;

const READS = {
  Inbox: '/inbox',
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
};

/** The two servers are asked in turns, so that a slow moment of the machine falls on both. */
async function compare(servers) {
  for (const [name, path] of Object.entries(READS)) {
    const samples = servers.map(() => []);
    for (let run = 0; run < WARM_UP + SAMPLES; run++)
      for (const [at, { call }] of servers.entries())
        samples[at].push(await timed(() => call('approver', path)));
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
