import { secondsAfter } from '#core/time/instant.ts';
import { dayOf } from '#core/access/register-rules.ts';
import { bodyOf } from '#sdk/link.ts';
import type { People } from '../people.ts';
import type { Story } from '../story.ts';

const daysAfter = (time: string, days: number): string => secondsAfter(time, days * 86_400);

async function askForException(people: People, reason: string, expires_at: string): Promise<string> {
  const body = {
    rule: 'default/cover-edits',
    scope: 'agent',
    target: 'dev-agent',
    reason,
    expires_at,
  } as const;
  return (await bodyOf(people.as('engineer').POST('/control/exceptions', { body }))).id;
}

const lateReview: Story = {
  startedHoursAgo: 40 * 24,
  play: (scene) =>
    scene.earlier((people, then) =>
      people.as('admin').POST('/control/register', {
        body: {
          kind: 'model',
          name: 'Letter summariser',
          purpose: 'Summarises customers’ letters for the support queue.',
          provider: 'Made-up Models Ltd',
          owner_id: 'engineer',
          data_classes: ['internal', 'personal'],
          review_by: dayOf(daysAfter(then, 37)),
        },
      }),
    ),
};

const briefStop: Story = {
  startedHoursAgo: 9 * 24,
  play: (scene) =>
    scene.earlier(async (people) => {
      const body = {
        scope: 'connector',
        target: 'letters',
        reason: 'The letter service is sending last year’s template.',
      } as const;
      const { id, row_version } = await bodyOf(people.as('engineer').POST('/control/kill-switch', { body }));
      await scene.pass(35);
      await people.as('admin').POST('/control/kill-switch/{id}/release', {
        params: { path: { id } },
        body: { row_version, reason: 'The template is restored, and a test letter came out right.' },
      });
    }),
};

const pastException: Story = {
  startedHoursAgo: 8 * 24,
  play: (scene) =>
    scene.earlier(async (people, then) => {
      const id = await askForException(
        people,
        'The cover migration runs over the weekend, when nobody is there to release its batches.',
        daysAfter(then, 3),
      );
      await scene.pass(20);
      await people.settle('approver2', id, { decision: 'approve' });
    }),
};

const waitingException: Story = {
  startedHoursAgo: 1,
  play: (scene) =>
    scene.earlier((people, then) =>
      askForException(
        people,
        'The second half of the cover migration runs overnight. Its shape is the one that was approved last week.',
        daysAfter(then, 3),
      ),
    ),
};

export const story = [lateReview, briefStop, pastException, waitingException];
