// One lasting connection to each MCP server, since starting one takes far longer than a call.
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { lazily } from '#core/service/lazily.ts';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import type { ToolDefinition, ToolOutput } from '#generated/api.ts';
import { version } from '../../../package.json';
import type { ToolQuery } from '../connector.ts';
import { messageOf, Refused } from '../result.ts';
import type { Environment } from '../secrets.ts';
import { transportTo, type Place } from './transport.ts';

const IDLE_MS = 600_000;
const TOOLS_KEPT_MS = 10_000;
const MOST_TOOLS = 500;
const LOG_CHARACTERS = 300;
/** JSON-RPC's codes for a request that was turned away unread. */
const TURNED_AWAY = [-32700, -32600, -32601, -32602];
/** The SDK's code for a request that took too long. */
const TIMED_OUT = -32001;

/** By the environment, which is each server's own. */
const upstreams = new WeakMap<Environment, Map<string, Upstream>>();

/** Half a character could be neither hashed nor stored. */
const storable = <Value>(value: unknown): Value =>
  JSON.parse(
    JSON.stringify(value, (_key, inner: unknown) =>
      typeof inner === 'string' ? inner.replace(/\p{Surrogate}/gu, '\uFFFD') : inner,
    ),
  ) as Value;

/** Loaded at first use, and kept, since each `import` resolves its name again. */
const protocol = lazily(() => import('@modelcontextprotocol/sdk/types.js'));

export class Upstream {
  readonly #client: Promise<Client>;
  readonly #idle = setTimeout(() => void this.close(), IDLE_MS).unref();
  #end: (() => Promise<void>) | undefined;
  #tools: { at: number; list: Promise<ToolDefinition[]> } | undefined;
  #log = '';
  #wasFlooded = false;

  static at(
    environment: Environment,
    place: Place,
    headers: Record<string, string>,
    timeout: number,
  ): Upstream {
    const open = upstreams.get(environment) ?? new Map<string, Upstream>();
    upstreams.set(environment, open);
    const key = JSON.stringify([place, headers, timeout]);
    const upstream: Upstream =
      open.get(key) ??
      new Upstream(place, headers, timeout, () => open.get(key) === upstream && open.delete(key));
    open.set(key, upstream);
    upstream.#idle.refresh();
    return upstream;
  }

  static async closeAll(environment: Environment): Promise<void> {
    await Promise.all([...(upstreams.get(environment)?.values() ?? [])].map((upstream) => upstream.close()));
  }

  private constructor(
    place: Place,
    headers: Record<string, string>,
    private readonly timeout: number,
    private readonly forget: () => unknown,
  ) {
    this.#client = this.#connect(place, headers);
  }

  tools(isFresh: boolean): Promise<ToolDefinition[]> {
    if (isFresh || !this.#tools || Date.now() - this.#tools.at > TOOLS_KEPT_MS)
      this.#tools = { at: Date.now(), list: this.#listTools() };
    return this.#tools.list;
  }

  /** Throws `outcome_unknown` unless the upstream said that it did nothing. */
  async call({ tool: name, arguments: given }: ToolQuery): Promise<ToolOutput> {
    const client = await this.#client;
    const { CallToolResultSchema } = await protocol();
    try {
      return storable(
        await client.request(
          { method: 'tools/call', params: { name, arguments: given } },
          CallToolResultSchema,
          { timeout: this.timeout },
        ),
      );
    } catch (error) {
      const { code = 0 } = error as { code?: number };
      if (TURNED_AWAY.includes(code)) throw new Refused('rejected', messageOf(error));
      // One slow tool need not end the calls of others. A server that has hung is started afresh.
      client.ping({ timeout: this.timeout }).catch(() => this.close());
      if (code !== TIMED_OUT) this.#tools = undefined;
      throw new Refused('outcome_unknown', this.#describe(error));
    }
  }

  async close(): Promise<void> {
    this.forget();
    clearTimeout(this.#idle);
    if (!this.#end) await this.#client.catch(() => undefined);
    await this.#end?.();
  }

  #describe(error: unknown): string {
    if (this.#wasFlooded) return `Its answer was above the limit of ${formatBytes(LIMITS.toolOutputBytes)}.`;
    if ((error as { code?: number }).code === TIMED_OUT) return `It did not answer in ${this.timeout} ms.`;
    return `${messageOf(error)}${this.#log.trim() && `. Its last words were: ${this.#log.trim()}`}`;
  }

  async #connect(place: Place, headers: Record<string, string>): Promise<Client> {
    const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
    const { ToolListChangedNotificationSchema } = await protocol();
    // It offers no capability, so the upstream can ask nothing of the agent, its model or its files.
    const client = new Client({ name: 'countersign', version });
    const transport = await transportTo(place, headers, {
      onLog: (text) => (this.#log = (this.#log + text).slice(-LOG_CHARACTERS)),
      onTooLarge: () => {
        this.#wasFlooded = true;
        void this.close();
      },
    });
    let ending: Promise<void> | undefined;
    // In a later step, since a transport may report its closing before it returns.
    this.#end = () => (ending ??= Promise.resolve().then(() => transport.close()));
    client.onclose = () => void this.close();
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => void (this.#tools = undefined));
    await client.connect(transport, { timeout: this.timeout }).catch((error: unknown) => this.#giveUp(error));
    return client;
  }

  #giveUp(error: unknown): never {
    void this.close();
    throw new Refused('unreachable', this.#describe(error));
  }

  async #listTools(): Promise<ToolDefinition[]> {
    const client = await this.#client;
    const { ListToolsResultSchema } = await protocol();
    const tools: ToolDefinition[] = [];
    for (
      let cursor: string | undefined, pages = 0;
      pages === 0 || (cursor && pages < MOST_TOOLS && tools.length < MOST_TOOLS);
      pages++
    ) {
      const page = await client
        .request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema, {
          timeout: this.timeout,
        })
        .catch((error: unknown) => this.#giveUp(error));
      tools.push(...storable<ToolDefinition[]>(page.tools));
      cursor = page.nextCursor;
    }
    const usable = tools.filter(({ name }) => /^[^\s\0]{1,128}$/.test(name)).slice(0, MOST_TOOLS);
    return [...new Map(usable.map((tool) => [tool.name, tool])).values()];
  }
}
