import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { createAgent } from '#sdk/index.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const page = readFileSync('docs/writes.md', 'utf8');
const blocksOf = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);
const postgres = DATABASES.find(({ name }) => name === 'PostgreSQL');

it.skipIf(!postgres.available)(
  "the manual's first write changes a PostgreSQL table, and shows its password nowhere",
  async () => {
    const { exec, rows, environment } = await postgres.open();
    const [connector, wanted] = blocksOf('json').map((text) => JSON.parse(text));
    await exec(blocksOf('sql')[0]);
    const { url, as, decide, records } = await startTestServer({
      env: { [connector.settings.address_env]: environment.TARGET_URL },
    });
    await as('admin').run('/control/connectors', connector);
    await as('admin').run('/control/connectors/billing/probe', {});

    const agent = createAgent({ url, token: 'demo-agent' });
    const { id } = await agent.openCase({ module: 'support', title: 'An invoice is ten times too high' });
    const proposed = await agent.proposeWrite(id, wanted);
    expect(page).toContain(`Approve and ${proposed.consequence}`);
    await decide('approver', await as('approver').read(`/gates/${proposed.gate_id}`));
    const write = await agent.waitForWrite(proposed.id);

    expect(write.state).toBe('committed');
    expect(await rows('invoices')).toEqual([
      { t: '(9007199254740993,"Wharf Lane Bakery",125.00,2027-03-01)' },
    ]);
    expect(
      JSON.stringify([write, await records(), await as('admin').read('/control/connectors')]),
    ).not.toContain('w0rd');
  },
);
