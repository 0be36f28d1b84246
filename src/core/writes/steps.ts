import type { ConnectorCapabilityOperation, WritePacketChange, WritePacketStep } from '#generated/api.ts';
import { countOf } from '../text/words.ts';

export type SqlStep = Extract<WritePacketStep, { kind: 'sql' }>;
export type HttpStep = Extract<WritePacketStep, { kind: 'http' }>;
export type ToolStep = Extract<WritePacketStep, { kind: 'tool' }>;
export type StatementStep = Extract<WritePacketStep, { kind: 'statement' }>;

/** It goes to its target outside any transaction, and changes no rows that could be shown. */
export const isRequest = ({ kind }: Pick<WritePacketStep, 'kind'>): boolean =>
  kind === 'http' || kind === 'tool';

export const toolStepOf = ({ steps }: { steps: readonly WritePacketStep[] }): ToolStep | undefined =>
  steps.find((step) => step.kind === 'tool');

/** The capability row that a step needs, where the step itself says so. For plain SQL, its connector tells. */
export function operationsOf(step: WritePacketStep): ConnectorCapabilityOperation[] {
  if (step.kind === 'sql') return [step.action];
  return isRequest(step) ? ['request'] : [];
}

/** The table or the path, where the step itself names it. */
export function targetOf(step: WritePacketStep): string[] {
  if (step.kind === 'sql') return [step.table];
  return step.kind === 'http' ? [step.path] : step.kind === 'tool' ? [step.tool] : [];
}

export function writtenColumns(step: WritePacketStep): string[] {
  return step.kind === 'sql' ? Object.keys(step.values ?? {}) : [];
}

export function matchedBy(change: WritePacketChange | undefined): number {
  return change?.matched ?? change?.rows.length ?? 0;
}

export function countRows(count: number): string {
  return countOf(count, 'row');
}
