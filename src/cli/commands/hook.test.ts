import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { exampleIn } from '#sdk/testing/doc-examples.ts';
import { storyOf } from '#server/change/tools/testing/upstreams.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { BIN } from '../testing/run-cli.ts';

const EVENT = {
  session_id: 'abc',
  cwd: '/srv/app',
  hook_event_name: 'PreToolUse',
  tool_use_id: 'toolu_1',
  tool_name: 'Bash',
  tool_input: { command: 'rm -rf build' },
};

function start(command, input, env) {
  const child = spawn('/bin/sh', ['-c', command], { env: { COUNTERSIGN_TOKEN: 'demo-agent', ...env } });
  child.stdin.on('error', () => {}).end(typeof input === 'string' ? input : JSON.stringify(input));
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return {
    child,
    ended: ended.then(([[status], out, error]) => ({
      status,
      error,
      ...(out && JSON.parse(out).hookSpecificOutput),
    })),
  };
}
const direct = (url, flags = '') =>
  `exec "${process.execPath}" "${BIN}" hook claude-code --url ${url} ${flags}`;

it('passes a read, holds a command for its gate, lets it run once and records its result, as the docs set it up', async () => {
  const { url, as, decide } = await startTestServer();
  const PATH = scratchFolder();
  const { hooks } = JSON.parse(exampleIn('own-tools.md', 'json', url));
  const hook = (fields) =>
    start(
      hooks[fields?.hook_event_name ?? 'PreToolUse'][0].hooks[0].command,
      { ...EVENT, ...fields },
      { PATH },
    ).ended;
  const hasty = (fields) =>
    start(direct(url, '--wait 0'), `\uFEFF${JSON.stringify({ ...EVENT, ...fields })}\r\n`).ended;
  const gateIn = ({ permissionDecisionReason }) =>
    as('approver').read(/\/gates\/[\w-]+/.exec(permissionDecisionReason)[0]);
  expect((await hook()).status, 'with the package not installed').toBe(2);
  writeFileSync(join(PATH, 'countersign'), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"`, {
    mode: 0o755,
  });

  expect(await hook({ tool_name: 'Read', tool_input: { file_path: '/srv/app/a.ts' } })).toMatchObject({
    status: 0,
    hookEventName: 'PreToolUse',
    permissionDecision: 'allow',
  });
  const pending = await hasty();
  expect(pending).toMatchObject({ status: 0, permissionDecision: 'deny' });
  const gate = await gateIn(pending);
  expect(gate.packet).toMatchObject({ title: 'Bash: rm -rf build', place: '/srv/app' });
  await decide('approver', gate);
  expect((await hasty({ cwd: '/' })).permissionDecision, 'in another folder').toBe('deny');

  const twins = await Promise.all([hasty(), hasty()]);
  expect(twins.map(({ permissionDecision }) => permissionDecision).sort()).toEqual(['allow', 'deny']);
  expect(await hook({ hook_event_name: 'PostToolUse', tool_response: { stdout: 'removed 3' } })).toEqual({
    status: 0,
    error: '',
  });
  expect(JSON.stringify(await as('engineer').read(`/cases/${gate.case_id}/cards`))).toContain('removed 3');
  expect(await storyOf(as, gate.case_id)).toContain(
    'Countersign approved those calls, and did not make them.',
  );

  await decide('approver', await gateIn(await hasty()), 'reject', 'Once is enough');
  expect(await hook()).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('Once is enough'),
  });
});

it('blocks on every failure of its own', async () => {
  const { url } = await startTestServer();
  const answers = { '/page': '<html>', '/empty': '{}' };
  const stranger = createServer((request, response) => {
    const answer = answers[request.url.replace(/\/api.*/, '')];
    if (request.url.startsWith('/gone')) request.socket.destroy();
    else if (answer) response.end(answer);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => stranger.close().closeAllConnections());
  await once(stranger, 'listening');
  const elsewhere = `http://127.0.0.1:${stranger.address().port}`;

  const stopped = start(direct(`${elsewhere}/hung`), EVENT);
  await once(stranger, 'request');
  stopped.child.kill('SIGTERM');
  const failures = [
    [stopped, 'SIGTERM'],
    [start(direct(`${elsewhere}/hung`, '--wait 0'), EVENT), 'No answer came in time'],
    [start(direct(`${elsewhere}/gone`), EVENT), 'cannot be reached'],
    [start(direct(`${elsewhere}/page`), EVENT), 'blocked'],
    [start(direct(url), EVENT, { COUNTERSIGN_TOKEN: '' }), 'Set COUNTERSIGN_TOKEN'],
    [start(direct(url), EVENT, { COUNTERSIGN_TOKEN: 'wrong' }), 'unknown, expired or revoked'],
    [start(direct(url, '--wait soon'), EVENT), 'number of seconds'],
    [start(direct(url, '--case CS-999'), EVENT), 'blocked'],
    [start(direct(url), ''), 'blocked'],
    [start(direct(url), '[]'), 'JSON object'],
    [start(direct(url), { tool_name: 'Bash' }), 'needs a tool_name and a tool_input'],
    [start(direct(url), ' '.repeat(2_000_000)), 'above the limit of 1 MiB'],
  ];
  expect((await start(direct(`${elsewhere}/empty`), EVENT).ended).permissionDecision).toBe('deny');
  for (const [{ ended }, words] of failures)
    expect(await ended).toEqual({ status: 2, error: expect.stringContaining(words) });
});
