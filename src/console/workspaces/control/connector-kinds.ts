import type { ConnectorCapabilityOperation, ConnectorSettings } from '#generated/api.ts';

export type Kind = ConnectorSettings['kind'];

export const KIND_NAMES: Record<Kind, string> = { postgres: 'PostgreSQL', sqlite: 'SQLite', http: 'HTTP' };

const SQL: ConnectorCapabilityOperation[] = ['read', 'verify', 'insert', 'update', 'delete'];
export const OPERATIONS_OF: Record<Kind, ConnectorCapabilityOperation[]> = {
  postgres: SQL,
  sqlite: SQL,
  http: ['read', 'verify', 'request'],
};
