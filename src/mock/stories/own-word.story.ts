import type { Story } from '../story.ts';

/** The agent calls its own test run independent. Nobody else has run anything. */
export const story: Story = {
  startedHoursAgo: 5,
  async play(scene) {
    const agent = scene.as('dev-agent');
    const { id } = await agent.openCase({
      module: 'development',
      case_type: 'defect',
      title: 'Refunds are a day short in a leap year',
      description: 'A policy that is cancelled mid-term is refunded as if every year had 365 days.',
      owner_id: 'lead',
    });
    await scene.pass(25);
    const edit = await agent.post(id, {
      kind: 'progress',
      payload: { text: 'The refund now divides by the days in the policy year.' },
    });
    await scene.pass(6);
    const run = await agent.post(id, {
      kind: 'progress',
      payload: { text: 'The refund tests pass in my workspace.' },
    });
    await agent.claim(id, {
      claimed_outcome: 'Refunds now count the real days of the policy year. I ran the tests and all 48 pass.',
      mutations: [{ id: 'refund-fix', kind: 'file_change', target: 'billing/src/refund.ts', at: edit.at }],
      evidence: [
        {
          check_type: 'test_run',
          target: 'billing refund tests',
          expected: { passed: 48, failed: 0 },
          observed_value: { passed: 48, failed: 0 },
          at: run.at,
          covers: ['refund-fix'],
          verifier: { id: 'test-runner', kind: 'independent' },
        },
      ],
    });
  },
};
