import { setTimeout } from 'node:timers/promises';
import { SCRIPTED_MODEL } from '../../core/studio/kinds.ts';
import type { Part } from '../story.ts';
import { serveChatCompletions } from '../studio/model-endpoint.ts';
import { scriptedAnswer } from '../studio/script.ts';

/** Long enough for a viewer to see a transcript grow. History is made without it. */
const A_MOMENT_MS = 200;

/** The servers that have reached the present, each known by its environment. */
const live = new WeakSet<object>();

/** Stands in for a language model, unless the environment names a real one. */
export const part: Part = {
  async open({ env }) {
    if (env.COUNTERSIGN_MODEL_URL !== undefined) return () => Promise.resolve();
    const { url, close } = await serveChatCompletions(async ({ messages }) => {
      if (live.has(env)) await setTimeout(A_MOMENT_MS);
      return scriptedAnswer(messages);
    });
    Object.assign(env, { COUNTERSIGN_MODEL_URL: url, COUNTERSIGN_MODEL: SCRIPTED_MODEL });
    return close;
  },
  live({ services }) {
    live.add(services.options.env);
    return Promise.resolve();
  },
};
