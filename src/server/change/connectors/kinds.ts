import { BUILT_IN_KINDS } from '#connectors/create.ts';
import type { Connector } from '#connectors/connector.ts';
import { EffectConnector } from '#connectors/effect-connector.ts';
import type { ConnectorKind } from '#connectors/kind.ts';
import type { Result } from '#connectors/result.ts';
import type { ConnectorCapability } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';

declare module '#server/platform/context.ts' {
  interface ServerOptions {
    /** The kinds of connector that plug-ins add. */
    plugins?: readonly ConnectorKind[];
  }
}

export const kindsOf = ({ options }: Services): ConnectorKind[] => [
  ...BUILT_IN_KINDS,
  ...(options.plugins ?? []),
];

export const findKind = (services: Services, name: string): ConnectorKind | undefined =>
  kindsOf(services).find(({ kind }) => kind === name);

/** Stands in for a connector whose plug-in or address this server lacks. It can do nothing, and says why. */
export class MissingConnector extends EffectConnector implements Connector {
  readonly capability: ConnectorCapability;
  readonly #reason: string;

  constructor(capability: ConnectorCapability, reason: string) {
    super();
    this.capability = capability;
    this.#reason = reason;
  }

  readonly read = (): Promise<Result<never>> =>
    Promise.resolve({ ok: false, refusal: { code: 'unreachable', reason: this.#reason } });
  readonly verify = this.read;
  readonly dryRun = this.read;
  readonly schema = this.read;
  override readonly writeCollapsed = this.read;
  override readonly beginLeasedWrite = this.read;
  readonly executeEffect = this.read;
  readonly probe: Connector['probe'] = () => Promise.resolve({ status: 'unreachable', reason: this.#reason });
  readonly whatLanded: Connector['whatLanded'] = () =>
    Promise.resolve({ answer: 'unknown', reason: this.#reason });
}

export const listKinds = query('listConnectorKinds', ({ services }) => ({
  items: kindsOf(services).map(({ kind, title, address, fields = [], operations, options }) => ({
    kind,
    title,
    address,
    fields,
    operations,
    options,
  })),
}));

export async function stopKinds(services: Services): Promise<void> {
  for (const kind of kindsOf(services)) await kind.stop?.(services.options.env);
}
