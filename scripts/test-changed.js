// Checks the files that differ from a commit, HEAD unless one is named: their format, lint, types and nearest tests.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { nearestTests } from './nearest-tests.js';

const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).split('\0').filter(Boolean);

const [since = 'HEAD'] = process.argv.slice(2);
const changed = [
  ...git('diff', '-z', '--name-only', since, '--'),
  ...git('ls-files', '-z', '--others', '--exclude-standard'),
];
const present = changed.filter(existsSync);
const code = present.filter((file) => /\.[jt]sx?$/.test(file));
const tests = [...new Set(changed.flatMap(nearestTests))];
const journeys = tests.filter((file) => file.startsWith('e2e/'));
const others = tests.filter((file) => !journeys.includes(file));

const failed = [];

async function run(tool, ...args) {
  const [status] = await once(spawn('npx', [tool, ...args], { stdio: 'inherit' }), 'exit');
  if (status !== 0) failed.push(tool);
}

async function checkSource() {
  if (present.length > 0)
    await run('prettier', '--check', '--ignore-unknown', '--log-level=warn', ...present);
  if (code.length > 0) await run('eslint', '--no-warn-ignored', ...code);
  if (changed.some((file) => /\.tsx?$/.test(file)))
    await run('tsc', '--incremental', '--tsBuildInfoFile', 'node_modules/.cache/types.json');
}

async function runTests() {
  if (others.length > 0) await run('vitest', 'run', '--project=main', ...others);
  if (journeys.length > 0) await run('playwright', 'test', ...journeys);
}

console.log(`Changed since ${since}: ${changed.join(', ') || 'nothing'}.`);
await Promise.all([checkSource(), runTests()]);
console.log(failed.length > 0 ? `Failed: ${failed.join(', ')}.` : `Passed. Test files run: ${tests.length}.`);
process.exitCode = failed.length > 0 ? 1 : 0;
