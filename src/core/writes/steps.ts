import type { ConnectorCapabilityOperation, WritePacketStep } from '../../generated/api.ts';

export type SqlStep = Extract<WritePacketStep, { kind: 'sql' }>;
export type HttpStep = Extract<WritePacketStep, { kind: 'http' }>;

/** A person must be able to read every row that they approve. */
export const MAX_ROWS = 500;

/** The capability row that a step needs. */
export function operationOf(step: WritePacketStep): ConnectorCapabilityOperation {
  return step.kind === 'sql' ? step.action : 'request';
}

export function targetOf(step: WritePacketStep): string {
  return step.kind === 'sql' ? step.table : step.path;
}

export function writtenColumns(step: WritePacketStep): string[] {
  return step.kind === 'sql' ? Object.keys(step.values ?? {}) : [];
}

export function countRows(count: number): string {
  return count === 1 ? '1 row' : `${count} rows`;
}
