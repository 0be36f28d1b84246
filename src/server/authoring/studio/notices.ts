import { KINDS } from '#core/studio/kinds.ts';
import type { Step } from '#core/studio/steps.ts';
import type { Artefact } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { notify } from '#server/work/index.ts';

/** Follows the word "version". */
export function nameOfDraft({ kind, key, draft_version }: Artefact): string {
  return `${draft_version} of the ${KINDS[kind].noun} ${key}`;
}

/** Tells people that a draft waits for them at a step. `advance` ends the notice when the draft moves on. */
export function tellAbout(
  change: Change,
  { id }: Artefact,
  step: Step,
  notice: Omit<Parameters<typeof notify>[1], 'about' | 'link'>,
): Promise<void> {
  const link = { path: `/studio/${id}?step=${step}`, label: 'Open it in Studio' };
  return notify(change, { ...notice, about: id, link });
}
