import { setTimeout } from 'node:timers/promises';
import { SCRIPTED_MODEL } from '#core/studio/kinds.ts';
import type { StudioModel } from '#generated/api.ts';
import { askModel, ProviderFault, type Answer, type Question } from '#runner/model.ts';
import type { Services } from '#server/platform/context.ts';
import type { RunContext } from './run-context.ts';

const LONGEST_PAUSE_MS = 60_000;

export function describeModel({
  options,
  settings: { MODEL: name, MODEL_URL },
}: Services): StudioModel | null {
  return name && MODEL_URL ? { name, scripted: options.mock && name === SCRIPTED_MODEL } : null;
}

/** Someone is waiting, so a provider is tried again only once, and only if it says when. */
export async function askInStudio({ reader, signal }: RunContext, question: Question): Promise<Answer> {
  const ask = (): Promise<Answer> => askModel(reader.services.settings, question, signal);
  return ask().catch(async (error: unknown) => {
    const pause = error instanceof ProviderFault ? error.details.retryAfterMs : undefined;
    if (pause === undefined || pause > LONGEST_PAUSE_MS) throw error;
    return setTimeout(Math.max(0, pause), undefined, { signal }).then(ask);
  });
}
