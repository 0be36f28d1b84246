import type { Case, NewRequest } from '#generated/api.ts';
import { bodyOf } from '#sdk/link.ts';
import type { PersonaId } from './organisation.ts';
import type { Scene } from './story.ts';

interface Triage {
  owner: PersonaId;
  agent: PersonaId;
  case_type: string;
  reply?: string;
}

export async function sendRequest(scene: Scene, customer: PersonaId, body: NewRequest): Promise<string> {
  return (await bodyOf(scene.as(customer).api.POST('/client/requests', { body }))).id;
}

/** A request that a customer sent in the past, and that an engineer took and gave to an agent. */
export async function takenRequest(
  scene: Scene,
  customer: PersonaId,
  wanted: NewRequest,
  { owner, agent, case_type, reply }: Triage,
): Promise<{ requestId: string; onCase: Case }> {
  const requestId = await sendRequest(scene, customer, wanted);
  await scene.pass(4);
  await scene.earlier((people) =>
    people.settle(owner, requestId, { decision: 'take', agent_id: agent, case_type, answer: reply }),
  );
  const item = await bodyOf(scene.as(owner).api.GET('/inbox/{id}', { params: { path: { id: requestId } } }));
  return { requestId, onCase: await scene.as(agent).getCase(item.case?.id ?? '') };
}
