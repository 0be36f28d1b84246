import { setTimeout } from 'node:timers/promises';
import { SCRIPTED_MODEL } from '#core/studio/kinds.ts';
import type { Settings } from '#server/platform/settings.ts';
import type { Part } from '../story.ts';
import { serveChatCompletions } from '../studio/model-endpoint.ts';
import { scriptedAnswer } from '../studio/script.ts';

/** Long enough for a viewer to see a transcript grow. History is made without it. */
const A_MOMENT_MS = 200;

/** The servers that are still making their history, each known by its settings, with the model that it named. */
const inThePast = new WeakMap<Settings, Partial<Settings>>();

/** Stands in for a language model. History always uses it, since a real one would not follow the stories. */
export const part: Part = {
  async open({ env, settings }) {
    const { url, close } = await serveChatCompletions(async (request) => {
      if (!inThePast.has(settings)) await setTimeout(A_MOMENT_MS);
      return scriptedAnswer(request);
    });
    const { MODEL_URL, MODEL } = settings;
    // A blank address asks for no model at all.
    inThePast.set(settings, env.COUNTERSIGN_MODEL_URL === undefined ? {} : { MODEL_URL, MODEL });
    Object.assign(settings, { MODEL_URL: url, MODEL: SCRIPTED_MODEL });
    return close;
  },
  caughtUp(settings) {
    Object.assign(settings, inThePast.get(settings));
    inThePast.delete(settings);
  },
};
