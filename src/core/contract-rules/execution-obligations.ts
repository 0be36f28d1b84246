import type { ExecutionObligations, ExecutionObligationsState, Violation } from '#generated/api.ts';
import { Declared, duplicates, fieldOf, neededWhen, reachable, unless } from './shared/rule-checks.ts';

const LISTS = ['steps', 'assertions', 'external_work', 'effects', 'restorations'] as const;

const isSettled = (state: ExecutionObligationsState): boolean => state === 'done' || state === 'waived';

export function check(paper: ExecutionObligations): Violation[] {
  const items = LISTS.flatMap((list) =>
    paper[list].map((item, index) => ({ ...item, at: `/${list}/${index}` })),
  );
  const owed = items.filter(({ state }) => !isSettled(state)).map(({ id }) => id);
  return [
    ...duplicates(
      items.map(({ id }) => id),
      (index) => `${items[index]?.at}/id`,
    ),
    ...items.flatMap(({ state, note, at }) =>
      neededWhen(state === 'waived', note, `${at}/note`, 'an item is waived'),
    ),
    ...checkSteps(paper),
    ...checkEffects(paper),
    ...paper.assertions.flatMap(({ state, evidence }, index) =>
      neededWhen(state === 'done', evidence, `/assertions/${index}/evidence`, 'an assertion is done'),
    ),
    ...unless(
      paper.completion.state === 'open' || owed.length === 0,
      'complete_with_pending_work',
      '/completion/state',
      `is complete, but these are still owed: ${owed.join(', ')}`,
    ),
  ];
}

function checkSteps(paper: ExecutionObligations): Violation[] {
  const steps = new Map(paper.steps.map((step) => [step.id, step]));
  const declared = new Declared('step', [...steps.keys()], (index) => `/steps/${index}/id`);
  return [
    ...paper.steps.flatMap(({ id, state, after = [] }, index) => {
      const waitsFor = after.find((earlier) => !isSettled(steps.get(earlier)?.state ?? 'done'));
      const isCircular = reachable(after, (earlier) => steps.get(earlier)?.after ?? []).has(id);
      return [
        ...declared.resolve(after, `/steps/${index}/after`),
        ...unless(!isCircular, 'circular_steps', `/steps/${index}/after`, 'makes the step wait for itself'),
        ...unless(
          state !== 'done' || !waitsFor,
          'step_out_of_order',
          `/steps/${index}/state`,
          `is done before "${waitsFor}" is`,
        ),
      ];
    }),
    ...(['assertions', 'external_work', 'effects'] as const).flatMap((list) =>
      paper[list].flatMap(({ step }, index) => declared.resolve(step, `/${list}/${index}/step`)),
    ),
  ];
}

function checkEffects(paper: ExecutionObligations): Violation[] {
  const declared = new Declared('effect', ...fieldOf(paper.effects, 'id', '/effects'));
  const restored = new Set(paper.restorations.map(({ effect }) => effect));
  return [
    ...paper.restorations.flatMap(({ effect }, index) =>
      declared.resolve(effect, `/restorations/${index}/effect`),
    ),
    ...paper.effects.flatMap(({ id, temporary }, index) =>
      unless(
        !temporary || restored.has(id),
        'unrestored_effect',
        `/effects/${index}`,
        'is temporary, but no restoration undoes it',
      ),
    ),
    ...(['effects', 'restorations'] as const).flatMap((list) =>
      paper[list].flatMap(({ state, write_id }, index) =>
        neededWhen(state === 'done', write_id, `/${list}/${index}/write_id`, 'the change is done'),
      ),
    ),
  ];
}
