import { secondsAfter } from '#core/time/instant.ts';
import type { ExecutionObligations, ExecutionObligationsState as State } from '#sdk/index.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';

const EXCESSES = [
  { key: 'home-standard', from: '250.00', to: '350.00' },
  { key: 'home-premier', from: '100.00', to: '200.00' },
];
const TITLE = 'Raise the flood excess on both Home templates';
const WHY = 'The reinsurance treaty for the coming year has a higher retention.';
const REVERT = 'Publish version 7 of both templates again. Quotes already given keep their excess.';

const COMPARISON = `# Quotes on staging, before and after

| Template | Flood excess before | After | Premium |
|---|---|---|---|
${EXCESSES.map(({ key, from, to }) => `| ${key} | ${from} | ${to} | unchanged |`).join('\n')}
`;

/** Version 1 is the plan, 2 follows the rehearsal, and 3 is the end. */
function owed(
  version: number,
  due_at: string,
  evidence?: string,
): Pick<ExecutionObligations, 'version' | 'steps' | 'assertions' | 'external_work' | 'completion'> {
  const doneIn = (when: number): State => (version >= when ? 'done' : 'open');
  return {
    version,
    steps: [
      { id: 'rehearse', text: 'Apply both templates on staging', state: doneIn(2) },
      { id: 'publish', text: 'Publish version 8 of both together', state: doneIn(3), after: ['rehearse'] },
    ],
    assertions: EXCESSES.map(({ key, to }) => ({
      id: key,
      text: `A new quote shows an excess of ${to}`,
      state: doneIn(2),
      step: 'rehearse',
      scope: { environment: 'staging', target: key },
      evidence,
    })),
    external_work: [
      {
        id: 'wording',
        text: 'Sign off the new policy wording',
        state: doneIn(3),
        step: 'publish',
        owner: 'Underwriting',
        due_at,
      },
    ],
    completion: { state: version === 3 ? 'complete' : 'open' },
  };
}

/** One change to two templates, approved and rehearsed, with a checklist that waits on another team. */
export const story: Story = {
  startedHoursAgo: 5,
  async play(scene) {
    const agent = scene.as('config-agent');
    const opened = await agent.openCase({
      module: 'configuration',
      case_type: 'product-change',
      title: TITLE,
      description: `${WHY} Standard and Premier must change on the same day.`,
      customer_id: 'marlow',
      owner_id: 'engineer',
    });
    const { id } = opened;
    const papers = new StagePapers(agent, opened);
    const due = secondsAfter(opened.opened_at, 3 * 86_400);

    await scene.pass(14);
    const path = '/covers/FLOOD/excess';
    const templates = EXCESSES.map(({ key, from, to }) => ({
      key,
      leaves: [{ op: 'replace' as const, path, from, to }],
    }));
    await papers.specification({ product: 'HOME', base_version: 7, title: TITLE, why: WHY, templates });
    await agent.enterStage(id, 'plan');
    await papers.obligations(owed(1, due));
    const changes = EXCESSES.map(({ key, from, to }) => ({
      target: key,
      before: { flood_excess: from },
      after: { flood_excess: to },
    }));
    const gate = await agent.openGate(id, {
      key: 'change_review',
      packet: {
        title: TITLE,
        why: WHY,
        target: 'Product HOME, version 7',
        risk: 'medium',
        changes,
        revert: REVERT,
      },
    });
    await scene.pass(35);
    await scene.earlier((people) => people.decide('approver', gate.id, 'approve'));
    await agent.enterStage(id, 'apply');
    await scene.pass(12);
    const comparison = await agent.storePaper(id, { key: 'quotes', markdown: COMPARISON });
    await papers.obligations(owed(2, due, comparison.id));
    const options = ['Yes, publish both templates', 'No, leave them on staging'];
    const question = await agent.ask(id, {
      text: 'Has Underwriting signed off the new flood wording?',
      options,
    });

    scene.present();
    const { answer } = await agent.waitForAnswer(question);
    if (answer?.text !== options[0]) {
      const text = 'Without a plain yes I publish nothing. Both templates stay on staging.';
      return void (await agent.post(id, { kind: 'result', payload: { outcome: 'partial', text } }));
    }
    await scene.pass(3);
    await papers.obligations(owed(3, due, comparison.id));
    await agent.enterStage(id, 'verify');
    await scene.pass(3);
    await agent.enterStage(id, 'sign_out');
    const tested = 'Both templates quote the new flood excess.';
    await papers.signOut(await agent.waitForDecision(gate.id), {
      tested,
      artefact: 'HOME, version 8',
      revert: REVERT,
    });
    await agent.post(id, {
      kind: 'result',
      payload: { outcome: 'done', text: 'Version 8 of both templates is published.' },
    });
  },
};
