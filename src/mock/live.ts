import { setTimeout } from 'node:timers/promises';
import { ApiError } from '#sdk/index.ts';
import type { Server } from '#server/server.ts';
import { castClients } from './cast-calls.ts';
import { noteProgress, progressOf } from './history.ts';
import { scriptedSend } from './in-process.ts';
import type { Scene, Story } from './story.ts';

const A_MOMENT_MS = 500;
const HELD_RETRY_MS = 1500;

const isHeld = (error: unknown): boolean =>
  error instanceof ApiError && (error.code === 'case_paused' || error.status === 423);

function liveScene(server: Server, name: string): Scene {
  const send = scriptedSend(server.app);
  let isPresent = false;
  return {
    as: castClients(server, { runId: name, send }),
    earlier: () => Promise.resolve(),
    pass: async () =>
      isPresent ? setTimeout(A_MOMENT_MS, undefined, { signal: server.services.closing }) : undefined,
    present: () => void (isPresent = true),
  };
}

/** Plays a script from the top. What it has already done is answered from its receipts, and it goes on from there. */
export async function playLive(server: Server, name: string, play: Story['play']): Promise<void> {
  const { closing, log } = server.services;
  if ((await progressOf(server, `story.${name}`)) === 'finished') return;
  while (!closing.aborted) {
    try {
      await play(liveScene(server, name));
      return await noteProgress(server, `story.${name}`, 'finished');
    } catch (err) {
      if (closing.aborted || (err instanceof ApiError && err.code === 'case_ended')) return;
      if (!isHeld(err)) return log.warn({ err, story: name }, 'a scripted agent stopped');
      await setTimeout(HELD_RETRY_MS, undefined, { signal: closing }).catch(() => undefined);
    }
  }
}
