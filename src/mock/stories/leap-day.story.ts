import type { BranchSet, Brief, Handover } from '#sdk/index.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Scene, Story } from '../story.ts';

const CAUSE =
  'The renewal job works out the anniversary of 29 February as a day that does not exist, and stops.';
const FIX = 'An anniversary now falls on the last day of a shorter month.';
const REVERT = 'Deploy policy-service 4.18.2 again.';

const BRANCHES: BranchSet = {
  start_flow: 'hotfix',
  repositories: [
    {
      name: 'policy-service',
      layout: 'Rules in src/renewal, tests beside them.',
      branch: 'fix/leap-day',
      head: '4be19c7',
    },
  ],
  stored_code: [],
  deploy_targets: [
    { environment: 'production', repository: 'policy-service', rule: 'Only after release approval.' },
  ],
};

const BRIEF: Brief = {
  title: 'Clamp anniversaries to the end of the month',
  reproduction: {
    steps: ['Create a policy that begins on 29 February.', 'Run its renewal in a common year.'],
    expected: 'It renews on 28 February.',
    observed: 'The job stops with “invalid date”.',
  },
  configuration_or_code: { answer: 'code', why: 'No product setting governs the anniversary.' },
  seam: { place: 'nextAnniversary in policy-service', why: 'Renewals and mid-term changes both call it.' },
  rejected_seams: [
    { place: 'The renewal job', why_not: 'Mid-term changes would still fail.' },
    { place: 'A trigger on policies', why_not: 'It would hide the rule from the tests.' },
    { place: 'The quote form', why_not: 'Existing policies would stay broken.' },
  ],
  blast_radius: ['Renewal dates', 'Pro-rata refunds'],
  test_plan: [{ lineage: 'main', tests: ['Anniversaries of 29 February in leap and common years'] }],
  predicted_minutes: 180,
  definition_of_done: {
    behaviour: 'Leap-day policies renew on the last day of February.',
    regression: 'The renewal suite passes.',
    delivery: 'It runs in production.',
  },
  port_plan: [],
};

/** Development's side, from the sub-case's first stage to its report. */
async function develop(scene: Scene, handover: Handover, id: string): Promise<void> {
  const agent = scene.as('dev-agent');
  const papers = new StagePapers(agent, await agent.getCase(id));
  const pass = async (key: string, title: string, why: string): Promise<string> => {
    const gate = await agent.openGate(id, { key, packet: { title, why, risk: 'medium', revert: REVERT } });
    await scene.pass(22);
    await scene.earlier((people) => people.decide('approver2', gate.id, 'approve'));
    return gate.id;
  };

  await scene.pass(12);
  await papers.store('branches', 'branch-set', 'Branch set', BRANCHES);
  await agent.enterStage(id, 'design');
  await scene.pass(25);
  await papers.store('brief', 'brief', BRIEF.title, BRIEF);
  await pass('brief_review', BRIEF.title, BRIEF.seam.why);
  await agent.enterStage(id, 'build');
  await scene.pass(70);
  await agent.enterStage(id, 'release');
  const release = await pass('release_approval', 'Release policy-service 4.18.3', FIX);
  await agent.enterStage(id, 'sign_out');
  const tested = 'A leap-day policy renews on 28 February.';
  await papers.signOut(await agent.waitForDecision(release), {
    tested,
    artefact: 'policy-service 4.18.3',
    revert: REVERT,
  });
  const run = {
    target: 'policy-service renewal suite',
    expected: { failed: 0 },
    observed_value: { failed: 0 },
  };
  await scene.as('verifier').postEvidence(id, { check_type: 'test_run', ...run });
  await agent.claim(id, { claimed_outcome: 'success' });
  await agent.completeHandover(handover, {
    result: 'done',
    summary: FIX,
    proof_level: 'dry_run',
    changes: [{ text: 'Released policy-service 4.18.3.' }],
    revert_path: REVERT,
    done_means: [
      { id: 'item-1', met: true, evidence: 'A rehearsal of the job renewed all three on 28 February.' },
      { id: 'item-2', met: true, evidence: 'The build server ran the renewal suite with no failure.' },
    ],
  });
  await scene.earlier((people) => people.act('lead', id, 'close'));
}

/** A Support case that went to Development and came back. */
export const story: Story = {
  startedHoursAgo: 30,
  async play(scene) {
    const agent = scene.as('support-agent');
    const opened = await agent.openCase({
      module: 'support',
      title: 'Three policies from 29 February will not renew',
      description: 'We cannot get renewal terms for three clients. All of them started cover on a leap day.',
      customer_id: 'alder',
      owner_id: 'engineer',
    });
    const { id } = opened;
    const papers = new StagePapers(agent, opened);
    const arrival = await papers.arrival();
    await agent.enterStage(id, 'diagnose');
    await scene.pass(18);
    await agent.post(id, { kind: 'finding', payload: { text: CAUSE } });
    const asked = await agent.handOver(id, {
      to_module: 'development',
      case_type: 'defect',
      what: 'Make policies that began on 29 February renew',
      why: `${CAUSE} The rows are sound, so no data fix can help.`,
      done_means: ['The three policies get renewal terms.', 'No other policy’s renewal date moves.'],
      paper_ids: [arrival.paper_id],
      inherit_reads: true,
    });
    const packet = {
      title: 'Have Development fix the anniversary rule',
      why: CAUSE,
      revert: REVERT,
      risk: 'low',
    };
    await papers.solution(packet, {
      check: 'The broker portal offers renewal terms.',
      handover: asked.paper,
    });
    const review = await agent.openGate(id, { key: 'solution_review', packet });
    await scene.pass(16);
    await scene.earlier(async (people) => {
      await people.decide('approver', review.id, 'approve');
      await people.settle('lead', asked.id, {
        decision: 'accept',
        predicted_minutes: 180,
        agent_id: 'dev-agent',
      });
    });
    await agent.enterStage(id, 'fix');

    const accepted = await agent.waitForHandover(asked.id, { until: 'answered' });
    if (accepted.sub_case) await develop(scene, accepted, accepted.sub_case.id);

    await agent.enterStage(id, 'verify');
    await scene.pass(9);
    await agent.enterStage(id, 'wrap_up');
    await papers.experience({ layer: 'code', text: CAUSE }, FIX, 'policy-service');
    await agent.post(id, {
      kind: 'result',
      payload: { outcome: 'done', text: 'All three policies have renewal terms.' },
    });
    await scene.earlier((people) => people.act('engineer', id, 'close'));
  },
};
