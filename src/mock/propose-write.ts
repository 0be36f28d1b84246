import { excerpt } from '#core/text/words.ts';
import type { Agent, NewWrite, Write, WriteShape } from '#sdk/index.ts';
import type { Scene } from './story.ts';

/** Has a shape approved in the past. */
export async function establishShape(
  scene: Scene,
  agent: Agent,
  caseId: string,
  shape: WriteShape,
  why: string,
): Promise<void> {
  const { gate_id } = await agent.proposeShape(caseId, shape, why);
  await scene.pass(6);
  await scene.earlier((people) => people.decide('approver2', gate_id, 'approve'));
}

/** Waits for a write as a careful agent would: asked for changes, it revises. */
export async function seeThrough(agent: Agent, proposed: Write, wanted: NewWrite): Promise<Write> {
  let write = await agent.waitForWrite(proposed.id);
  while (write.state === 'changes_requested') {
    const uncertainties = [
      ...(wanted.uncertainties ?? []),
      excerpt(`Asked for, and beyond this script: ${write.reason}`, 2000),
    ];
    const revised = await agent.proposeWrite(write.case_id, {
      ...wanted,
      uncertainties,
      supersedes: write.id,
    });
    write = await agent.waitForWrite(revised.id);
  }
  return write;
}

export async function reportNoChange(agent: Agent, { id, case_id, reason }: Write): Promise<void> {
  await agent.post(case_id, {
    kind: 'result',
    payload: { outcome: 'no_change', text: excerpt(`${id} changed nothing. ${reason}`, 2000) },
  });
}
