import type { Agent, Case, NewWrite } from '#sdk/index.ts';
import { writeApproved } from './policy-edit.ts';
import { StagePapers } from './stage-papers.ts';
import type { Scene } from './story.ts';

export const DATA_FIX_TRIAGE = { owner: 'engineer', agent: 'support-agent', case_type: 'data-fix' } as const;

/** Takes a Support case from Diagnose to Fix, through a solution that was approved in the past. */
export async function agreeSolution(
  scene: Scene,
  agent: Agent,
  onCase: Case,
  { title, why }: Pick<NewWrite, 'title' | 'why'>,
): Promise<void> {
  const packet = { title, why, revert: 'Revert the write, which puts the same rows back.' };
  await new StagePapers(agent, onCase).solution(packet, { check: 'The policy shows the right values.' });
  const { id } = await agent.openGate(onCase.id, { key: 'solution_review', packet });
  await scene.pass(5);
  await scene.earlier((people) => people.decide('approver', id, 'approve'));
  await agent.enterStage(onCase.id, 'fix');
}

/** The past of a data fix, from its arrival to a write that has run and waits to be checked. */
export async function fixData(scene: Scene, agent: Agent, onCase: Case, wanted: NewWrite): Promise<void> {
  await agent.enterStage(onCase.id, 'diagnose');
  await agent.post(onCase.id, { kind: 'finding', payload: { text: wanted.why } });
  await agreeSolution(scene, agent, onCase, { title: `Solution: ${onCase.title}`, why: wanted.why });
  await writeApproved(scene, agent, onCase.id, wanted);
  await agent.enterStage(onCase.id, 'verify');
}
