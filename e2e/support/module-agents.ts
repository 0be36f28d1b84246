import { readFileSync } from 'node:fs';
import { ROUTINES } from '#mock/routines.ts';
import { StagePapers } from '#mock/stage-papers.ts';

const fixture = (name) => JSON.parse(readFileSync(`contracts/fixtures/${name}.valid.json`, 'utf8'));

/**
 * An agent's way through each module, in which `gate` and `write` wait for the people of the test.
 * Configuration and Support follow the mock's routines.
 */
const routine =
  (module) =>
  async (work, { gate, write }) => {
    await ROUTINES[module].prepare(work);
    const approved = await gate(ROUTINES[module].gate);
    await write();
    await ROUTINES[module].finish(work, approved);
  };

const WAYS = {
  support: routine('support'),
  configuration: routine('configuration'),
  async development(work, { gate, write }) {
    const { agent, id, papers } = work;
    await papers.store('branches', 'branch-set', 'Branch set', fixture('branch-set'));
    await agent.enterStage(id, 'design');
    await papers.store('brief', 'brief', 'Brief', fixture('brief'));
    await gate('brief_review');
    await agent.enterStage(id, 'build');
    await routine('development')(work, { gate, write });
  },
};

export async function workCase(agent, id, steps) {
  const onCase = await agent.getCase(id);
  const work = {
    agent,
    id,
    papers: new StagePapers(agent, onCase),
    finding: 'The record was never updated.',
    proposal: 'Update the record',
    leaf: ['HOME', { op: 'add', path: '/holders/1001', to: 'Imani Reid' }],
  };
  await WAYS[onCase.module](work, steps);
}
