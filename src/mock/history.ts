import type { Send } from '#sdk/send.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import { transact } from '#server/platform/transact.ts';
import type { Server } from '#server/server.ts';
import { castClients } from './cast-calls.ts';
import type { MovableClock } from './clock.ts';
import { scriptedSend } from './in-process.ts';
import { foundOrganisation } from './organisation.ts';
import { People } from './people.ts';
import type { Part, Scene, Story } from './story.ts';

export type Progress = 'waiting' | 'finished';

const HOUR_MS = 3_600_000;
const FOUNDED_HOURS_AGO = 45 * 24;
const SECONDS_A_COMMAND = 20;

class ReachedPresent extends Error {}

export async function progressOf({ services }: Server, name: string): Promise<string | undefined> {
  return readSetting(services.store.db, `mock.${name}`);
}

export function noteProgress({ services }: Server, name: string, progress: Progress): Promise<void> {
  return services.store.write((db) => writeSetting(db, `mock.${name}`, progress));
}

/** Makes the mock's past by running real commands on a clock that was put back. Each step is made once. */
export class History {
  readonly #send: Send;
  readonly #people: People;

  constructor(
    private readonly server: Server,
    private readonly clock: MovableClock,
  ) {
    const send = scriptedSend(server.app);
    this.#send = async (request) => {
      if (request.method !== 'GET') this.#advance(SECONDS_A_COMMAND);
      const response = await send(request);
      await server.services.jobs.idle();
      return response;
    };
    const clients = castClients(server, { send: this.#send, retryForMs: 0 });
    this.#people = new People((persona) => clients(persona).api);
  }

  /** The ledger position of the last record of the past. */
  async end(): Promise<number> {
    return Number(await progressOf(this.server, 'end'));
  }

  /** `stories` may be empty, which leaves a founded organisation with no cases. */
  async make(parts: ReadonlyMap<string, Part>, stories: ReadonlyMap<string, Story>): Promise<void> {
    const { services } = this.server;
    await this.#once('organisation', FOUNDED_HOURS_AGO, () => transact(services, SYSTEM, foundOrganisation));
    for (const [name, part] of parts) {
      await this.#once(`part.${name}`, FOUNDED_HOURS_AGO, async () => part.setUp?.(this.#people, services));
    }
    const oldestFirst = [...stories].sort(([, a], [, b]) => b.startedHoursAgo - a.startedHoursAgo);
    for (const [name, story] of oldestFirst) {
      await this.#once(`story.${name}`, story.startedHoursAgo, () => story.play(this.#sceneFor(name)));
    }
    await this.#goTo(Date.now());
    if (await progressOf(this.server, 'end')) return;
    await services.store.write(async (db) =>
      writeSetting(db, 'mock.end', String((await ledgerHead(db)).seq_no)),
    );
  }

  #sceneFor(name: string): Scene {
    return {
      as: castClients(this.server, { runId: name, send: this.#send, retryForMs: 0 }),
      earlier: async (act) =>
        void (await act(this.#people, this.clock.now().toISOString(), {
          services: this.server.services,
          send: this.#send,
        })),
      pass: (minutes) => {
        this.#advance(minutes * 60);
        return this.server.services.jobs.settle();
      },
      present() {
        throw new ReachedPresent();
      },
    };
  }

  /** However much a story asks for, the past stays past. */
  #advance(seconds: number): void {
    this.clock.advance(Math.max(0, Math.min(seconds, (Date.now() - this.clock.now().getTime()) / 4000)));
  }

  /** Never before the last record, so that the ledger's times only rise. */
  async #goTo(epochMs: number): Promise<void> {
    const last = await this.server.services.store.db
      .selectFrom('ledger')
      .select('at')
      .orderBy('seq_no', 'desc')
      .limit(1)
      .executeTakeFirst();
    this.clock.moveTo(Math.max(epochMs, last ? Date.parse(last.at) + 1 : 0));
  }

  async #once(name: string, hoursAgo: number, make: () => Promise<void>): Promise<void> {
    if (await progressOf(this.server, name)) return;
    await this.#goTo(Date.now() - hoursAgo * HOUR_MS);
    await this.server.services.jobs.settle();
    // Noted first: people's acts have no fixed keys, so a step cut short must not run as history again.
    await noteProgress(this.server, name, 'waiting');
    try {
      await make();
      await noteProgress(this.server, name, 'finished');
    } catch (cause) {
      if (cause instanceof ReachedPresent) return;
      throw new Error(`The mock's ${name} failed: ${(cause as Error).message}`, { cause });
    }
  }
}
