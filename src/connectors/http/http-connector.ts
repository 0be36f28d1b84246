import { limitsOf, type ConnectorLimits } from '#core/writes/connector-limits.ts';
import { canonicalJson } from '#core/json/hash.ts';
import type { Json } from '#core/json/json.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { excerpt } from '#core/text/words.ts';
import type { HttpStep } from '#core/writes/steps.ts';
import type { ConnectorCapability, WritePacketStep } from '#generated/api.ts';
import { capabilityRows } from '../capability.ts';
import type { Check, Connector, ConnectorOperation, Landed, Query, Reach, Receipt } from '../connector.ts';
import { EffectConnector } from '../effect-connector.ts';
import { takeTurn } from '../pool.ts';
import { attempt, mayPass, messageOf, Refused, requireGrant, unsupported, type Result } from '../result.ts';
import type { Address, Secrets } from '../secrets.ts';
import { BaseUrl } from './base-url.ts';
import { exchange, textOf } from './exchange.ts';

export interface HttpSettings extends Partial<Omit<ConnectorLimits, 'lock_wait_ms'>> {
  name: string;
  base_url: Address;
  /** For each header, the environment variable that holds its value. */
  headers_env?: Record<string, string>;
}

const SEE_OTHER = 303;
const QUOTED_CHARACTERS = 200;

const isSuccess = (status: number): boolean => status >= 200 && status < 300;
const receiptFor = (steps: readonly WritePacketStep[]): Receipt => ({
  changes: steps.map(() => ({ columns: [], rows: [], indirect: 0 })),
});

export class HttpConnector extends EffectConnector implements Connector {
  readonly capability: ConnectorCapability;
  readonly #limits: ConnectorLimits;

  constructor(
    private readonly settings: HttpSettings,
    private readonly secrets: Secrets,
  ) {
    super();
    const { timeout_ms } = (this.#limits = limitsOf(settings));
    this.capability = {
      schema_version: 1,
      connector: settings.name,
      operations: [
        ...capabilityRows('read', ['read', 'verify'], { timeout_ms, evidence: ['status', 'body'] }),
        ...capabilityRows('irreversible', ['request'], { timeout_ms, evidence: ['status'] }),
      ],
    };
  }

  async probe(): Promise<Reach> {
    const result = await this.#inTurn(() => this.#statusOf('/'));
    const hasAnswered = result.ok || result.refusal.code === 'out_of_scope';
    return hasAnswered ? { status: 'direct' } : { status: 'unreachable', reason: result.refusal.reason };
  }

  identify(): Promise<Result<string>> {
    return attempt(this.secrets.scrubFault, () => Promise.resolve(this.#base.href));
  }

  read(query: Query): Promise<Result<Json>> {
    if (!('path' in query)) return unsupported('An HTTP connector reads paths, not tables.');
    return this.#inTurn(async () => {
      const response = await this.#send('GET', query.path);
      const text = this.secrets.scrub(await textOf(response));
      const isJson = /[/+]json\b/i.test(response.headers.get('content-type') ?? '');
      return { status: response.status, body: isJson && text ? parseStrictJson(text) : text };
    });
  }

  dryRun(steps: readonly WritePacketStep[]): Promise<Result<Receipt>> {
    return this.#inTurn(async () => {
      for (const { landed_path } of this.#requestsOf(steps)) {
        if (landed_path && (await this.#hasLanded(landed_path))) {
          throw new Refused(
            'rejected',
            `${landed_path} shows this effect already, so it could not tell whether a new one had landed.`,
          );
        }
      }
      return { ...receiptFor(steps), identity: this.#base.href };
    });
  }

  executeEffect(operation: ConnectorOperation): Promise<Result<Receipt>> {
    return this.#inTurn(async () => {
      requireGrant(operation, this.settings.name, 'E');
      const requests = this.#requestsOf(operation.packet.steps);
      const receipt = receiptFor(requests);
      await operation.passPointOfNoReturn?.({ ...receipt, identity: this.#base.href });
      for (const [index, request] of requests.entries()) {
        await this.#perform(request, `${operation.id}-${index + 1}`).catch((error: unknown) => {
          if (index === 0) throw error;
          throw new Refused(
            'outcome_unknown',
            `Request ${index + 1} failed after the earlier ones had landed. ${messageOf(error)}`,
          );
        });
      }
      return receipt;
    }, true);
  }

  async whatLanded({ packet }: ConnectorOperation): Promise<Landed> {
    const result = await this.#inTurn(async (): Promise<Landed> => {
      const missing: string[] = [];
      for (const { method, path, landed_path } of this.#requestsOf(packet.steps)) {
        if (!landed_path)
          return {
            answer: 'unknown',
            reason: `The shape gives no way to ask whether ${method} ${path} landed.`,
          };
        if (!(await this.#hasLanded(landed_path))) missing.push(`${method} ${path}`);
      }
      if (missing.length === 0) return { answer: 'all', ...receiptFor(packet.steps) };
      return {
        answer: missing.length === packet.steps.length ? 'none' : 'partial',
        reason: `The target shows no sign of ${missing.join(', ')}.`,
      };
    }, true);
    if (result.ok) return result.value;
    return {
      answer: 'unknown',
      reason: result.refusal.reason,
      ...(mayPass(result.refusal) && { askAgain: true }),
    };
  }

  verify({ check_type, query }: Check): Promise<Result<Json>> {
    if (check_type === 'state_readback' || !('path' in query)) return this.read(query);
    return this.#inTurn(async () => ({ status: await this.#statusOf(query.path) }));
  }

  get #base(): BaseUrl {
    return new BaseUrl(this.secrets.locate(this.settings.base_url));
  }

  /** Each call sends its requests one after another, so it holds one connection of the pool. */
  #inTurn<T>(work: () => Promise<T>, isApproved = false): Promise<Result<T>> {
    return attempt(this.secrets.scrubFault, async () => {
      const name = `${this.settings.name} ${this.secrets.locate(this.settings.base_url)}`;
      const release = await takeTurn(name, this.#limits, { connections: 1, isApproved });
      return work().finally(release);
    });
  }

  /** Checks every address before anything is sent. */
  #requestsOf(steps: readonly WritePacketStep[]): HttpStep[] {
    return steps.map((step) => {
      if (step.kind !== 'http') throw new Refused('unsupported', 'An HTTP connector cannot run SQL.');
      this.#base.resolve(step.path);
      return step;
    });
  }

  async #perform({ method, path, body }: HttpStep, key: string): Promise<void> {
    const headers = { 'idempotency-key': key, ...(body && { 'content-type': 'application/json' }) };
    const response = await this.#send(method, path, headers, body && canonicalJson(body));
    const text = await textOf(response).catch(messageOf);
    if (response.ok || response.status === SEE_OTHER) return;
    // Only a 4xx says that the target did nothing.
    const code = response.status >= 400 && response.status < 500 ? 'rejected' : 'outcome_unknown';
    throw new Refused(
      code,
      `${method} ${path} answered ${response.status}. ${excerpt(this.secrets.scrub(text), QUOTED_CHARACTERS)}`.trim(),
    );
  }

  async #hasLanded(path: string): Promise<boolean> {
    const status = await this.#statusOf(path);
    if (isSuccess(status) || status === 404) return isSuccess(status);
    throw new Refused('rejected', `${path} answered ${status}, which is neither 2xx nor 404.`);
  }

  async #statusOf(path: string): Promise<number> {
    const response = await this.#send('GET', path);
    await response.body?.cancel();
    return response.status;
  }

  #send(method: string, path: string, own: Record<string, string> = {}, body?: string): Promise<Response> {
    const secret = Object.entries(this.settings.headers_env ?? {}).map(
      ([header, name]) => [header, this.secrets.get(name)] as const,
    );
    return exchange(this.#base, {
      method,
      path,
      headers: { ...Object.fromEntries(secret), ...own },
      body,
      timeoutMs: this.#limits.timeout_ms,
    });
  }
}
