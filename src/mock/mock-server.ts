import { runCases } from '#runner/runner.ts';
import type { ServerOptions } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { preparedCommand } from '#server/platform/handlers.ts';
import { createServer, type Server } from '#server/server.ts';
import { MovableClock } from './clock.ts';
import { guide } from './guide.ts';
import { History } from './history.ts';
import { scriptedSend } from './in-process.ts';
import { playLive } from './live.ts';
import { PARTS } from './parts/index.ts';
import { personas } from './personas.ts';
import { runnerOptions } from './runner.ts';
import { STORIES } from './stories/index.ts';
import type { Story } from './story.ts';
import { faultSwitches } from './switches.ts';

export interface MockOptions extends Omit<ServerOptions, 'mock' | 'clock'> {
  /** Chooses among the stories by name. By default, all are played. */
  plays?: (story: string) => boolean;
}

function timeTravel(clock: MovableClock): Feature {
  const advance = preparedCommand(
    'advanceMockClock',
    ({ services }, { body }) => {
      clock.advance(body.advance_s);
      return services.jobs.settle();
    },
    ({ now }) => Promise.resolve({ now }),
  );
  return { handlers: [advance] };
}

/** The real server, with a made-up organisation in its database and scripted agents beside it. */
export async function createMockServer({ plays = () => true, ...options }: MockOptions): Promise<Server> {
  const clock = new MovableClock();
  const env = { ...options.env };
  const movingAddresses: string[] = [];
  const stories = new Map([...STORIES].filter(([name]) => plays(name)));
  const closers: (() => Promise<void>)[] = [];
  const playing = new Map<string, Promise<void>>();
  const standIns: Feature = {
    async start({ settings }) {
      for (const part of PARTS.values()) {
        if (part.open)
          closers.push(await part.open({ dataDir: options.dataDir, env, settings, movingAddresses }));
      }
    },
    async stop() {
      await Promise.all(playing.values());
      await Promise.all(closers.map((close) => close()));
    },
  };
  const server = await createServer({ ...options, env, movingAddresses, clock, mock: true }, [
    standIns,
    personas,
    guide,
    faultSwitches(),
    timeTravel(clock),
  ]);
  const history = new History(server, clock);
  try {
    await server.services.store.alone(() => history.make(PARTS, stories));
  } catch (error) {
    await server.close();
    throw error;
  }
  for (const part of PARTS.values()) part.caughtUp?.(server.services.settings);

  const start = (name: string, play: Story['play']): void => {
    if (!playing.has(name) && !server.services.closing.aborted)
      playing.set(name, playLive(server, name, play));
  };
  return {
    ...server,
    async listen(where) {
      const url = await server.listen(where);
      for (const [name, story] of stories) start(name, (scene) => story.play(scene));
      const stage = { services: server.services, start, historyEnd: await history.end() };
      for (const part of PARTS.values()) await part.live?.(stage);
      if (stories.has('runner'))
        playing.set(
          'the runner',
          runCases(runnerOptions(server.services, scriptedSend(server.app))).catch((err: unknown) =>
            server.app.log.warn({ err }, 'the runner stopped'),
          ),
        );
      return url;
    },
  };
}
