import type { NewWrite, WriteShape } from '#generated/api.ts';
import type { Agent } from '#sdk/index.ts';
import type { Scene } from './story.ts';

/** Fixed, since a story must send the same bodies each time. */
export const FAR_OFF = '2099-01-01T00:00:00Z';

/** A shape for one data fix, which sets the same values in the named policies. */
export function policyEdit(title: string, ids: number[], values: Record<string, string>): WriteShape {
  const where = [{ column: 'id', is: 'in' as const, value: ids }];
  return {
    schema_version: 1,
    name: 'policy-edit',
    title,
    connector: 'policy-db',
    form: 'A',
    parameters: {},
    steps: [
      {
        kind: 'sql',
        action: 'update',
        table: 'policies',
        key: ['id'],
        values,
        where,
        count: String(ids.length),
      },
    ],
    case_types: ['data-fix'],
    expires_at: FAR_OFF,
  };
}

/** A write that was proposed, approved and run in the past. */
export async function writeApproved(
  scene: Scene,
  agent: Agent,
  caseId: string,
  wanted: NewWrite,
): Promise<void> {
  const { id, gate_id, reason } = await agent.proposeWrite(caseId, wanted);
  if (!gate_id) throw new Error(`${id} did not reach a gate. ${reason}`);
  await scene.pass(14);
  await scene.earlier((people) => people.decide('approver2', gate_id, 'approve'));
  await agent.waitForWrite(id);
  await scene.pass(2);
}
