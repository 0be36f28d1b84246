import { setTimeout } from 'node:timers/promises';
import { SCRIPTED_MODEL } from '#core/studio/kinds.ts';
import type { Part } from '../story.ts';
import { serveChatCompletions } from '../studio/model-endpoint.ts';
import { scriptedAnswer } from '../studio/script.ts';

/** Long enough for a viewer to see a transcript grow. History is made without it. */
const A_MOMENT_MS = 200;

type Environment = Record<string, string | undefined>;

/** The servers that are still making their history, each known by its environment, with the model that it named. */
const inThePast = new WeakMap<Environment, Environment>();

/** Stands in for a language model. History always uses it, since a real one would not follow the stories. */
export const part: Part = {
  async open({ env }) {
    const { url, close } = await serveChatCompletions(async ({ messages }) => {
      if (!inThePast.has(env)) await setTimeout(A_MOMENT_MS);
      return scriptedAnswer(messages);
    });
    const { COUNTERSIGN_MODEL_URL, COUNTERSIGN_MODEL } = env;
    inThePast.set(
      env,
      COUNTERSIGN_MODEL_URL === undefined ? {} : { COUNTERSIGN_MODEL_URL, COUNTERSIGN_MODEL },
    );
    Object.assign(env, { COUNTERSIGN_MODEL_URL: url, COUNTERSIGN_MODEL: SCRIPTED_MODEL });
    return close;
  },
  caughtUp(env) {
    Object.assign(env, inThePast.get(env));
    inThePast.delete(env);
  },
};
