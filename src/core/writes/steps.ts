import type { ConnectorCapabilityOperation, WritePacketChange, WritePacketStep } from '#generated/api.ts';

export type SqlStep = Extract<WritePacketStep, { kind: 'sql' }>;
export type HttpStep = Extract<WritePacketStep, { kind: 'http' }>;
export type StatementStep = Extract<WritePacketStep, { kind: 'statement' }>;

/** The capability row that a step needs, where the step itself says so. For plain SQL, its connector tells. */
export function operationsOf(step: WritePacketStep): ConnectorCapabilityOperation[] {
  if (step.kind === 'sql') return [step.action];
  return step.kind === 'http' ? ['request'] : [];
}

/** The table or the path, where the step itself names it. */
export function targetOf(step: WritePacketStep): string[] {
  if (step.kind === 'sql') return [step.table];
  return step.kind === 'http' ? [step.path] : [];
}

export function writtenColumns(step: WritePacketStep): string[] {
  return step.kind === 'sql' ? Object.keys(step.values ?? {}) : [];
}

export function matchedBy(change: WritePacketChange | undefined): number {
  return change?.matched ?? change?.rows.length ?? 0;
}

export function countRows(count: number): string {
  return count === 1 ? '1 row' : `${count.toLocaleString('en')} rows`;
}
