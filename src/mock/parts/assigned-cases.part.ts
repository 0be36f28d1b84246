import { ACTIVE_STATES } from '#core/cases/case-rules.ts';
import { excerpt } from '#core/text/words.ts';
import { SerialTask } from '#core/service/serial-task.ts';
import { negotiate, noteRequest, reportRejection } from '../negotiate.ts';
import { SCRIPTED_AGENTS, type PersonaId } from '../organisation.ts';
import type { Part, Scene } from '../story.ts';

async function workCase(scene: Scene, agentId: PersonaId, id: string, title: string): Promise<void> {
  const agent = scene.as(agentId);
  scene.present();
  const steps = [
    { text: 'Read the case', state: 'done' as const },
    { text: 'Ask what done means', state: 'doing' as const },
    { text: 'Propose the change' },
  ];
  await agent.post(id, {
    kind: 'plan',
    payload: { text: 'I am a scripted agent, and work every case that I am given like this:', steps },
  });
  const { answer } = await agent.waitForAnswer(
    await agent.ask(id, { text: `What should be true when “${title}” is done?` }),
  );
  if (!answer) return;

  await scene.pass(1);
  const packet = {
    title: excerpt(`Go ahead with: ${title}`, 200),
    what: answer.text,
    risk: 'low',
    revert: 'This script changes no system, so there is nothing to revert.',
  };
  const gate = await negotiate(agent, await agent.openGate(id, { packet }), noteRequest);
  if (gate.state === 'rejected') return reportRejection(agent, gate);
  await agent.post(id, {
    kind: 'result',
    payload: {
      outcome: 'no_change',
      text: 'Approved. A real agent would do the work now; this script ends here.',
    },
  });
}

/** A scripted agent takes up any case that a viewer opens or requests, once an engineer gives it to the agent. */
export const part: Part = {
  live({ services, start, historyEnd }) {
    const { db } = services.store;
    const takeUp = new SerialTask(
      async () => {
        const given = await db
          .selectFrom('cases')
          .select(['id', 'title', 'agent_id'])
          .where('agent_id', 'in', SCRIPTED_AGENTS)
          .where('state', 'in', ACTIVE_STATES)
          .where('opened_by', 'in', db.selectFrom('principals').select('id').where('kind', '=', 'person'))
          // A case that its agent worked on in the past belongs to a story.
          .where((row) =>
            row.not(
              row.exists(
                row
                  .selectFrom('cards')
                  .select('seq_no')
                  .whereRef('case_id', '=', 'cases.id')
                  .whereRef('author_id', '=', 'agent_id')
                  .where('seq_no', '<=', historyEnd),
              ),
            ),
          )
          .execute();
        for (const { id, title, agent_id } of given)
          start(`assigned-${id}`, (scene) => workCase(scene, agent_id as PersonaId, id, title));
      },
      (err) => {
        if (!services.closing.aborted) services.log.warn({ err }, 'assigned cases could not be read');
      },
    );
    services.outbox.subscribe((deliveries) => {
      if (deliveries.some(({ event }) => event.kind === 'case.opened' || event.kind === 'case.updated'))
        takeUp.request();
    });
    takeUp.request();
    return Promise.resolve();
  },
};
