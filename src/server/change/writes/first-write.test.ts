import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { blockIn, exampleIn } from '#sdk/testing/doc-examples.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const HEADING = 'Write to your own database';
const postgres = DATABASES.find(({ name }) => name === 'PostgreSQL');

it.skipIf(!postgres.available)(
  "the manual's first write changes a PostgreSQL table, and shows its password nowhere",
  async () => {
    const { exec, rows, environment } = await postgres.open();
    const connector = JSON.parse(blockIn('connectors.md', 'json'));
    await exec(blockIn('guide-agent.md', 'sql', HEADING));
    const { url, as, decide, records } = await startTestServer({
      env: { [connector.settings.address_env]: environment.TARGET_URL },
    });
    await as('admin').run('/control/connectors', connector);
    await as('admin').run('/control/connectors/billing/probe', {});

    const running = promisify(execFile)(
      process.execPath,
      ['--input-type=module', '--eval', exampleIn('guide-agent.md', 'js', url, HEADING)],
      { env: { COUNTERSIGN_TOKEN: 'demo-agent' } },
    );
    const writes = async () => (await as('approver').read('/writes')).items;
    await expect.poll(writes).toMatchObject([{ state: 'gated' }]);
    const path = `/writes/${(await writes())[0].id}`;
    const proposed = await as('agent').read(path);
    expect(readFileSync('docs/guide-agent.md', 'utf8')).toContain(`Approve and ${proposed.consequence}`);
    await decide('approver', await as('approver').read(`/gates/${proposed.gate_id}`));

    expect((await running).stdout).toBe('committed \nverified\n');
    expect(await rows('invoices')).toEqual([
      { t: '(9007199254740993,"Wharf Lane Bakery",125.00,2027-03-01)' },
    ]);
    expect(
      JSON.stringify([
        await as('agent').read(path),
        await records(),
        await as('admin').read('/control/connectors'),
      ]),
    ).not.toContain('w0rd');
  },
);
