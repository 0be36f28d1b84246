import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { spawnServer } from '#cli/testing/serve-process.ts';

export const HOME = '.countersign/bench';

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);
export const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const times = (value, base) => `${(value / base).toFixed(2)}×`;
const beside = (figure, target, isMissed) => `${figure} (${target}${isMissed ? ': MISSED' : ''})`;
/** A ratio with its target, and whether it misses. */
export const atMost = (value, base, target) =>
  beside(times(value, base), `at most ${target}×`, value / base > target);
export const atLeast = (value, base, target) =>
  beside(times(value, base), `at least ${target}×`, value / base < target);
/** The same for an amount, such as `within(17, 20, ' MB')`. */
export const within = (value, limit, unit) =>
  beside(`${Number(value.toFixed(value < 100 ? 1 : 0))}${unit}`, `at most ${limit}${unit}`, value > limit);
export const report = (label, ...figures) => console.log(`  ${label.padEnd(48)}${figures.join('   ')}`);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Reads Linux's own record of the most memory that a process has held. */
export function peakMegabytes(pid) {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000);
}

const agent = new Agent({ keepAlive: true });
let commands = 0;

/**
 * Plain node:http, because the load shares the cores with the server and fetch would take more of them.
 * A body is a JSON object, or a list of buffers.
 */
export function call(url, persona, path, body) {
  const headers = {
    Authorization: `Bearer demo-${persona}`,
    'Content-Type': 'application/json',
    'Idempotency-Key': `${performance.timeOrigin}-${commands++}`,
  };
  return new Promise((resolve, reject) => {
    const sent = request(
      `${url}/api/v1${path}`,
      { agent, headers, method: body ? 'POST' : 'GET' },
      async (response) => {
        const answer = await text(response);
        if (response.statusCode < 300) resolve(JSON.parse(answer));
        else reject(new Error(`${path}: ${answer}`));
      },
    );
    sent.on('error', reject);
    if (!Array.isArray(body)) return void sent.end(body && JSON.stringify(body));
    for (const bytes of body) sent.write(bytes);
    sent.end();
  });
}

/** Runs `work` against the built server on a data folder, or on a scratch copy of it. */
export async function withServer(dataDir, work, { copy = false, env = {} } = {}) {
  const folder = copy ? mkdtempSync(join(HOME, 'scratch-')) : dataDir;
  if (copy) cpSync(dataDir, folder, { recursive: true });
  const server = await spawnServer(['--demo', '--port', '0', '--data', folder], {
    COUNTERSIGN_RATE_LIMIT: '100000000',
    ...env,
  });
  const say = (caseId, words) =>
    call(server.url, 'agent', `/cases/${caseId}/messages`, { kind: 'progress', payload: { text: words } });
  const openCase = (title) => call(server.url, 'agent', '/cases', { module: 'support', title });
  try {
    return await work({ ...server, call: call.bind(undefined, server.url), say, openCase });
  } finally {
    await server.kill('SIGTERM');
    if (copy) rmSync(folder, { recursive: true });
  }
}
