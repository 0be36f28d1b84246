import type { ConnectorKindInfo, ConnectorSettings } from '#generated/api.ts';
import type { Connector } from './connector.ts';
import type { Environment } from './secrets.ts';

/** A connector's settings as an admin gave them, with its id as `name`. */
export type KindSettings = Omit<ConnectorSettings, 'title'> & { name: string };

/** One kind of connector. A plug-in's default export is one of these, or a list of them. */
export interface ConnectorKind extends Omit<ConnectorKindInfo, 'fields'> {
  /** Which of the settings that only some kinds take it has, besides `options`. */
  fields?: (keyof ConnectorSettings)[];
  /** Called for each use, so it must connect to nothing. */
  create(settings: KindSettings, environment: Environment): Connector;
  /** What is wrong with an address that is written out, to follow "The address". */
  faultInAddress?(address: string): string | undefined;
  /** Ends whatever its connectors keep open between uses. */
  stop?(environment: Environment): Promise<void>;
}
