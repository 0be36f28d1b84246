import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { exampleIn } from './testing/doc-examples.ts';

describe.each([
  ['js', process.execPath, ['--input-type=module', '--eval']],
  ['bash', 'bash', ['-c']],
])('the %s agent in docs/guide-agent.md', (language, program, flags) => {
  it.each([
    ['approve', 'approved', ['case', 'gate', 'decision', 'result']],
    ['reject', 'rejected', ['case', 'gate', 'decision']],
  ])('goes on only if people approve: %s', async (decision, state, cards) => {
    const { url, as, decide } = await startTestServer();
    const running = promisify(execFile)(program, [...flags, exampleIn('guide-agent.md', language, url)]);
    const gates = async () =>
      (await as('approver').read('/gates?state=open')).items.filter(
        ({ requested_by }) => requested_by.id === 'agent',
      );
    await expect.poll(gates, { timeout: 30_000 }).toHaveLength(1);
    const [gate] = await gates();
    await decide('approver', gate, decision, 'Checked');

    expect((await running).stdout).toContain(`${gate.id} is ${state}`);
    expect((await as('engineer').read(`/cases/${gate.case_id}/cards`)).items.map(({ kind }) => kind)).toEqual(
      cards,
    );
  });
});
