import { hashJson } from '#core/json/hash.ts';
import type { Json } from '#core/json/json.ts';
import { limitsOf, type ConnectorLimits } from '#core/writes/connector-limits.ts';
import type { ToolStep } from '#core/writes/steps.ts';
import type { ConnectorCapability, ToolDefinition, ToolOutput, WritePacketStep } from '#generated/api.ts';
import { capabilityRows } from '../capability.ts';
import type {
  Check,
  Connector,
  ConnectorOperation,
  Landed,
  Query,
  Reach,
  Receipt,
  ToolQuery,
} from '../connector.ts';
import { EffectConnector } from '../effect-connector.ts';
import type { KindSettings } from '../kind.ts';
import { takeTurn } from '../pool.ts';
import { attempt, Refused, requireGrant, unsupported, type Result } from '../result.ts';
import { Secrets, type Environment } from '../secrets.ts';
import { placeOf, type Place } from './transport.ts';
import { Upstream } from './upstream.ts';

/** A word of a command that hands over a credential, as in `["env", "API_TOKEN=…", "server"]`. */
const CREDENTIAL = /^[\w-]*(?:token|secret|key|pass(?:word)?)[\w-]*=(.{6,})$/is;
const NO_CHANGES = { changes: [{ columns: [], rows: [], indirect: 0 }] };

/** Stands for an upstream MCP server. Which of its tools only read is for the caller to know. */
export class McpConnector extends EffectConnector implements Connector {
  readonly capability: ConnectorCapability;
  readonly #limits: ConnectorLimits;
  readonly #secrets: Secrets;

  constructor(
    private readonly settings: KindSettings,
    private readonly environment: Environment,
  ) {
    super();
    const { timeout_ms } = (this.#limits = limitsOf(settings));
    this.#secrets = new Secrets(
      [settings.address_env ?? '', ...Object.values(settings.headers_env ?? {})],
      environment,
    );
    const [call] = capabilityRows('irreversible', ['request'], { timeout_ms, evidence: ['body'] });
    this.capability = {
      schema_version: 1,
      connector: settings.name,
      operations: [
        ...capabilityRows('read', ['read', 'verify'], { timeout_ms, evidence: ['body'] }),
        ...(call ? [{ ...call, idempotency_key: 'none' as const, recovery: 'person' as const }] : []),
      ],
    };
  }

  async probe(): Promise<Reach> {
    const found = await this.tools(true);
    if (!found.ok) return { status: 'unreachable', reason: found.refusal.reason };
    const { read_tools = [], tool_checks = {} } = this.settings;
    const missing = [...read_tools, ...Object.keys(tool_checks)].filter(
      (name) => !found.value.some((tool) => tool.name === name),
    );
    return {
      status: 'direct',
      ...(missing.length > 0 && { problems: missing.map((name) => `There is no tool named ${name}.`) }),
    };
  }

  identify(): Promise<Result<string>> {
    return attempt(this.#scrub, () => Promise.resolve(this.#identity));
  }

  tools(isFresh = false): Promise<Result<ToolDefinition[]>> {
    return attempt(this.#scrub, async () => (await this.#listed(isFresh)).tools);
  }

  read(query: Query): Promise<Result<Json>> {
    if (!('tool' in query)) return unsupported('An MCP connector is read through its tools.');
    return this.#inTurn(async () => {
      const { upstream } = await this.#listed(false);
      return this.#call(upstream, query).catch((error: Refused) => {
        throw error.code === 'outcome_unknown' ? new Refused('rejected', error.message) : error;
      }) as Promise<Json>;
    });
  }

  verify({ query }: Check): Promise<Result<Json>> {
    return this.read(query);
  }

  /** A tool cannot be rehearsed. This only holds the call to the tool's definition. */
  dryRun(steps: readonly WritePacketStep[]): Promise<Result<Receipt>> {
    return attempt(this.#scrub, async () => {
      await this.#callable(steps, false);
      return { ...NO_CHANGES, identity: this.#identity };
    });
  }

  executeEffect(operation: ConnectorOperation): Promise<Result<Receipt>> {
    return this.#inTurn(async () => {
      requireGrant(operation, this.settings.name, 'E');
      // Asking first means that an upstream which is down makes the write wait, and leaves nothing in doubt.
      const { upstream, step } = await this.#callable(operation.packet.steps, true);
      await operation.passPointOfNoReturn?.({ ...NO_CHANGES, identity: this.#identity });
      return { ...NO_CHANGES, output: await this.#call(upstream, step) };
    }, true);
  }

  whatLanded(): Promise<Landed> {
    return Promise.resolve({
      answer: 'unknown',
      reason: 'The call was sent, and its reply was lost. An MCP server cannot be asked what it did.',
    });
  }

  get #place(): Place {
    return placeOf(this.#secrets.get(this.settings.address_env ?? ''));
  }

  get #identity(): string {
    const place = this.#place;
    return place instanceof URL
      ? place.origin + place.pathname
      : JSON.stringify(place.filter((word) => !CREDENTIAL.test(word)));
  }

  readonly #scrub = (text: string): string => {
    const words = this.environment[this.settings.address_env ?? '']?.split('"') ?? [];
    const credentials = words.flatMap((word) => CREDENTIAL.exec(word)?.[1] ?? []);
    return credentials.reduce(
      (rest, secret) => rest.replaceAll(secret, '[secret]'),
      this.#secrets.scrub(text),
    );
  };

  async #call(upstream: Upstream, query: ToolQuery): Promise<ToolOutput> {
    const text = JSON.stringify(await upstream.call(query));
    return JSON.parse(text, (_key, value: unknown) =>
      typeof value === 'string' ? this.#scrub(value) : value,
    ) as ToolOutput;
  }

  /** A connection that has been kept may have ended at the far side, so it gets one fresh try. */
  async #listed(isFresh: boolean): Promise<{ upstream: Upstream; tools: ToolDefinition[] }> {
    const named = Object.entries(this.settings.headers_env ?? {});
    const headers = Object.fromEntries(named.map(([header, name]) => [header, this.#secrets.get(name)]));
    const ask = async (): Promise<{ upstream: Upstream; tools: ToolDefinition[] }> => {
      const upstream = Upstream.at(this.environment, this.#place, headers, this.#limits.timeout_ms);
      return { upstream, tools: await upstream.tools(isFresh) };
    };
    return ask().catch((error: Error) =>
      error.message.startsWith('It did not answer') ? Promise.reject(error) : ask(),
    );
  }

  async #callable(
    [step, another]: readonly WritePacketStep[],
    isFresh: boolean,
  ): Promise<{ upstream: Upstream; step: ToolStep }> {
    if (step?.kind !== 'tool' || another)
      throw new Refused('unsupported', 'An MCP connector makes one call of a tool at a time.');
    const { upstream, tools } = await this.#listed(isFresh);
    if (!tools.some((tool) => tool.name === step.tool && hashJson(tool) === step.definition_hash))
      throw new Refused(
        'not_granted',
        `The definition of ${step.tool} has changed since this call was proposed.`,
      );
    return { upstream, step };
  }

  #inTurn<T>(work: () => Promise<T>, isApproved = false): Promise<Result<T>> {
    return attempt(this.#scrub, async () => {
      const release = await takeTurn(`${this.settings.name} ${this.#identity}`, this.#limits, {
        connections: 1,
        isApproved,
      });
      return work().finally(release);
    });
  }
}
