import { api } from '#console/api/client.ts';
import type { ConnectorKindInfo, ConnectorSettings } from '#generated/api.ts';

/** Undefined until they have been read. */
export const useKinds = (): ConnectorKindInfo[] | undefined =>
  api.useQuery('get', '/control/connector-kinds').data?.items;

/** A kind whose plug-in is not loaded can do nothing. */
export const kindIn = (kinds: ConnectorKindInfo[] | undefined, name: string): ConnectorKindInfo =>
  kinds?.find(({ kind }) => kind === name) ?? { kind: name, title: name, fields: [], operations: [] };

export const takes = ({ fields }: ConnectorKindInfo, field: keyof ConnectorSettings): boolean =>
  fields.includes(field);
