import { createAgent } from '#sdk/index.ts';
import { onPolicyDatabase, settingShape } from '#server/change/writes/testing/proposals.ts';
import { expect, expectLive, PHONE, test } from './support/fixtures.ts';
import { workCase } from './support/module-agents.ts';

const button = (page, name) => page.getByRole('button', { name });

const MODULES = [
  { module: 'support', topic: 'Something is wrong', type: 'data-fix', lastStage: 'Wrap up' },
  { module: 'configuration', topic: 'Change a setting', type: 'product-change', lastStage: 'Sign out' },
  {
    module: 'development',
    topic: 'Build something new',
    type: 'defect',
    lastStage: 'Sign out',
    needsTests: true,
  },
];

for (const { module, topic, type, lastStage, needsTests } of MODULES) {
  test(`${module}: from the request to the metrics and a verified ledger, by four people`, async ({
    server,
    visit,
  }) => {
    test.slow();
    const title = 'HM-1001 has the wrong holder';
    const agent = createAgent({ url: server.url, token: 'demo-agent' });
    const { counts } = (await server.as('admin').read(`/metrics?module=${module}`)).total;
    // One at a time: four cold pages at once starve each other on a small machine.
    async function openLive(persona, path) {
      const page = await visit(persona, path);
      await expectLive(page);
      return page;
    }
    const engineer = await openLive('engineer', '/inbox');
    const approver = await openLive('approver', '/inbox');
    const admin = await openLive('admin', `/metrics?module=${module}`);
    const customer = await visit('customer', '/client/new', PHONE);

    await customer.getByRole('radio', { name: topic }).check();
    await customer.getByLabel('In a few words').fill(title);
    await customer.getByLabel('Tell us more').fill('She is now Imani Reid.');
    await button(customer, 'Send request').click();

    await engineer.getByRole('link', { name: `New request: ${title}` }).click();
    await expect(engineer.getByRole('log')).toContainText('She is now Imani Reid.');
    await engineer.getByRole('combobox', { name: 'Type' }).selectOption(type);
    await engineer.getByRole('combobox', { name: 'Agent' }).selectOption('Your agent');
    await button(engineer, 'Take the case').click();
    await expect(customer.getByRole('status', { name: 'Status' })).toHaveText('In progress');
    const [{ id }] = (await agent.listCases({ agent_id: 'agent' })).items;

    async function approve(gateTitle, label) {
      await approver
        .getByRole('list', { name: 'Waiting for you' })
        .getByRole('link', { name: gateTitle })
        .click();
      await expect(approver.getByRole('heading', { name: gateTitle })).toBeVisible();
      await button(approver, label).click();
    }
    await workCase(agent, id, {
      async gate(key) {
        const gate = await agent.openGate(id, { key, packet: { title: `Pass the ${key}` } });
        await approve(gate.packet.title, /^Approve/);
        return agent.waitForDecision(gate.id);
      },
      async write() {
        const shape = settingShape('policies', 'holder', { case_types: [type] });
        const wanted = {
          title: 'Rename the holder',
          why: 'She asked.',
          shape,
          parameters: { id: 1001, value: 'Imani Reid' },
        };
        const write = await agent.proposeWrite(id, wanted);
        await approve(wanted.title, 'Approve and update 1 row in policies');
        expect((await agent.waitForWrite(write.id)).state).toBe('committed');
      },
    });
    expect(onPolicyDatabase(server.dataDir, 'select holder from policies where id = 1001')).toEqual([
      { holder: 'Imani Reid' },
    ]);
    if (needsTests) {
      const run = { check_type: 'test_run', target: 'unit tests', expected: 0, observed_value: 0 };
      await server.as('verifier').run(`/cases/${id}/evidence`, run);
    }
    await agent.claim(id, { claimed_outcome: 'Renamed.' });
    await expect(
      customer.getByRole('listitem').filter({ has: customer.getByRole('img', { name: 'In progress' }) }),
    ).toHaveText('We are finishing up');

    await engineer.goto(`${server.url}/cases/${id}`);
    await expect(engineer.locator('[aria-current=step]')).toContainText(lastStage);
    await expect(engineer.getByRole('region', { name: 'Verdict' })).toContainText('Verified');
    await button(engineer, 'Ask to accept').click();
    await engineer.getByLabel('What we did').fill('The policy is in her new name.');
    await engineer
      .getByRole('dialog')
      .getByRole('button', { name: 'Send to the customer', exact: true })
      .click();

    await customer.getByRole('link', { name: 'Check the work' }).click();
    await expect(customer.getByRole('region', { name: 'What was checked independently' })).toContainText(
      'read back',
    );
    await button(customer, 'Accept and close').click();
    await expect(engineer.getByRole('article', { name: 'Joan Whitlock closed the case' })).toBeVisible();

    for (const [name, measure] of [
      ['Cases closed', 'case_closed'],
      ['Writes committed', 'write_committed'],
      ['Requests accepted first time', 'first_accepted'],
    ])
      await expect(
        admin.getByRole('link', { name: `${name}: ${(counts[measure] ?? 0) + 1}.` }),
      ).toBeVisible();
    await admin.goto(`${server.url}/control/ledger`);
    await button(admin, 'Verify in this browser').click();
    await expect(admin.getByText('The chain holds')).toBeVisible();
  });
}
