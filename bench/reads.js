import { ensureData, FULL, TENTH } from './data.js';
import { atMost, ms, percentile, report, timed, withServer } from './measure.js';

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

async function p95OfEach({ call }) {
  const results = {};
  for (const [name, path] of Object.entries(READS)) {
    const samples = [];
    for (let run = 0; run < WARM_UP + SAMPLES; run++) samples.push(await timed(() => call('approver', path)));
    results[name] = percentile(samples.slice(WARM_UP), 0.95);
  }
  return results;
}

export async function measureReads() {
  await ensureData();
  const tenth = await withServer(TENTH, p95OfEach);
  const full = await withServer(FULL, p95OfEach);
  for (const name of Object.keys(READS))
    report(
      `p95 of ${name}`,
      `tenth ${ms(tenth[name])}`,
      `full ${ms(full[name])}`,
      atMost(full[name], tenth[name], 2),
    );
}
