import type { Agent } from '#sdk/index.ts';
import type { Send } from '#sdk/send.ts';
import type { Services } from '#server/platform/context.ts';
import type { Settings } from '#server/platform/settings.ts';
import type { PersonaId } from './organisation.ts';
import type { People } from './people.ts';

/** For a story that runs a client of its own. */
export interface Inside {
  services: Services;
  send: Send;
}

export interface Scene {
  /** The public API as one of the cast. Its commands are keyed by their order, so a replay repeats none. */
  as(persona: PersonaId): Agent;
  /** What people did in the past, at the time `then`. A replay skips it. */
  earlier(act: (people: People, then: string, inside: Inside) => Promise<unknown>): Promise<void>;
  /** Lets time pass in the past. In the present it takes a moment, so that a viewer can follow. */
  pass(minutes: number): Promise<void>;
  /** History ends here. What follows runs live, and reacts to what the viewer decides. */
  present(): void;
}

/**
 * One thread of the mock's work, listed in `stories/index.ts`. It is played once to make history and, if it
 * reached the present, again from the top at every start. It must therefore send the same bodies each time.
 */
export interface Story {
  startedHoursAgo: number;
  play(scene: Scene): Promise<void>;
}

interface Stage {
  services: Services;
  /** Plays a live script under a name that keys its commands. */
  start: (name: string, play: Story['play']) => void;
  /** The ledger position of the last record of the past. */
  historyEnd: number;
}

/** Something that the mock needs besides stories, listed in `parts/index.ts`. */
export interface Part {
  /** At every start, before any job or request: starts a stand-in system and names it. Gives its closer. */
  open?(place: {
    dataDir: string;
    env: Record<string, string | undefined>;
    settings: Settings;
    movingAddresses: string[];
  }): Promise<() => Promise<void>>;
  /** Once, before any story. */
  setUp?(people: People, services: Services): Promise<void>;
  /** At every start, once history has been made and before any job or request. */
  caughtUp?(settings: Settings): void;
  /** While the server runs. */
  live?(stage: Stage): Promise<void>;
}
