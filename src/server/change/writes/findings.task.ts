import type { ReviewContext } from '#core/review/finding.ts';
import { findingKinds } from '#core/review/review.ts';
import type { EffectRow } from '#core/writes/effect.ts';
import type { StoredEffect } from '#core/writes/stored-effect.ts';
import { Task } from '#server/platform/workers/task.ts';

/** It takes the rows as their pages of text, which cross between threads many times faster than objects. */
export const findKinds = new Task(
  'find the kinds of finding in an effect',
  ({ effect, pages, context }: StoredEffect & { context: ReviewContext }) => {
    const rows = pages.length > 0 ? pages.flatMap((page) => JSON.parse(page) as EffectRow[]) : effect.rows;
    return findingKinds(effect, rows, context);
  },
);
