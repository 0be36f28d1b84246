import type { WebSocket } from 'ws';
import { scopeOf, type Principal } from '#core/access/can.ts';
import { principalOf } from '../auth/credentials.ts';
import { readerFor, type Services } from '../context.ts';
import type { Delivery } from '../outbox.ts';
import { HubConnection, invocationFrame } from './connection.ts';
import { mayJoin } from './groups.ts';

interface Client {
  connection: HubConnection;
  secret: string;
  groups: Set<string>;
  /** Its groups then depend on who is on each case, and not only on its roles. */
  isAgent?: boolean;
}

const MOST_GROUPS = 200;
const EXPIRY_CHECK_MS = 15_000;

/** Who is connected to this server, what they have joined, and passing events on to them. */
export class Hub {
  readonly #clients = new Set<Client>();
  readonly #members = new Map<string, Set<Client>>();

  constructor(private readonly services: Services) {
    services.outbox.subscribe((deliveries) => this.#publish(deliveries));
    // A sign-in that runs out leaves no record to announce it.
    const timer = setInterval(() => void this.#recheckAccess(), EXPIRY_CHECK_MS).unref();
    services.closing.addEventListener('abort', () => {
      clearInterval(timer);
      for (const { connection } of this.#clients) connection.close();
    });
  }

  accept(socket: WebSocket, secret: string): void {
    const connection = new HubConnection(socket, (method, [group]) => this.#invoke(client, method, group));
    const client: Client = { connection, secret, groups: new Set() };
    this.#clients.add(client);
    socket.on('close', () => {
      this.#clients.delete(client);
      for (const group of client.groups) this.#leave(client, group);
    });
  }

  async #invoke(client: Client, method: string, group: unknown): Promise<string | undefined> {
    const name = method.toLowerCase();
    if (name !== 'join' && name !== 'leave') return 'The hub has two methods: Join and Leave.';
    if (typeof group !== 'string') return 'The argument must be the name of a group.';
    if (name === 'leave') return void this.#leave(client, group);

    const principal = await principalOf(readerFor(this.services), client.secret);
    if (!(await this.#mayHear(principal, group)) || !this.#clients.has(client))
      return 'You may not join this group.';
    client.isAgent = principal && scopeOf(principal).agent_id !== undefined;
    if (client.groups.size >= MOST_GROUPS) return `The limit is ${MOST_GROUPS} groups for a connection.`;
    client.groups.add(group);
    this.#members.set(group, (this.#members.get(group) ?? new Set()).add(client));
    return undefined;
  }

  async #mayHear(principal: Principal | undefined, group: string): Promise<boolean> {
    return principal !== undefined && mayJoin(readerFor(this.services, principal), group).catch(() => false);
  }

  #leave(client: Client, group: string): void {
    client.groups.delete(group);
    const members = this.#members.get(group);
    members?.delete(client);
    if (members?.size === 0) this.#members.delete(group);
  }

  /** Fails closed: a client whose access cannot be read is sent away to reconnect. */
  async #recheckAccess(clients: Iterable<Client> = this.#clients): Promise<void> {
    const known = new Map<string, Principal | undefined>();
    for (const client of clients) {
      if (!known.has(client.secret)) {
        known.set(
          client.secret,
          await principalOf(readerFor(this.services), client.secret).catch(() => undefined),
        );
      }
      const principal = known.get(client.secret);
      for (const group of client.groups) {
        if (!(await this.#mayHear(principal, group))) this.#leave(client, group);
      }
      if (!principal) client.connection.close('Your access has ended.');
    }
  }

  async #publish(deliveries: Delivery[]): Promise<void> {
    if (deliveries.some(({ event }) => event.kind === 'control.changed')) await this.#recheckAccess();
    const onChangedCases = deliveries.flatMap(({ event }) =>
      event.kind === 'case.updated' ? [...(this.#members.get(`case:${event.case_id}`) ?? [])] : [],
    );
    await this.#recheckAccess(new Set(onChangedCases.filter(({ isAgent }) => isAgent)));
    const frames = new Map<Client, string>();
    for (const { groups, event } of deliveries) {
      const frame = invocationFrame('Event', event);
      const listeners = new Set(groups.flatMap((group) => [...(this.#members.get(group) ?? [])]));
      for (const client of listeners) frames.set(client, (frames.get(client) ?? '') + frame);
    }
    for (const [{ connection }, text] of frames) connection.send(text);
  }
}
