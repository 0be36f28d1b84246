import type { WritePacket, WritePacketRowChange, WritePacketStep } from '../../generated/api.ts';
import { sqlLiteral, stepSql } from './sql.ts';
import { countRows } from './steps.ts';

const PREPOSITIONS = { insert: 'into', update: 'in', delete: 'from' } as const;
const MOST_NAMED = 2;

/** A step as its target will see it: a SQL statement, or a request with its body. */
export function stepText(step: WritePacketStep): string {
  if (step.kind === 'sql') return `${stepSql(step, sqlLiteral)};`;
  return `${step.method} ${step.path}${step.body ? `\n${JSON.stringify(step.body, null, 2)}` : ''}`;
}

/** The columns whose value an update changes. */
export function changedColumns({ before, after }: WritePacketRowChange): string[] {
  return before && after ? Object.keys(after).filter((column) => before[column] !== after[column]) : [];
}

/** What running the steps does, to follow "Approve and": "update 3 rows in policies". */
export function consequenceOf({ steps, counts }: Pick<WritePacket, 'steps' | 'counts'>): string {
  const totals = new Map<string, number>();
  const phrases = new Map<string, string>();
  for (const [index, step] of steps.entries()) {
    const group = step.kind === 'sql' ? `${step.action} ${step.table}` : String(index);
    const total = (totals.get(group) ?? 0) + (counts[index] ?? 0);
    totals.set(group, total);
    phrases.set(
      group,
      step.kind === 'sql'
        ? `${step.action} ${countRows(total)} ${PREPOSITIONS[step.action]} ${step.table}`
        : `send ${step.method} ${step.path}`,
    );
  }
  if (phrases.size <= MOST_NAMED) return [...phrases.values()].join(' and ');
  const total = counts.reduce((sum, count) => sum + count, 0);
  return steps[0]?.kind === 'http'
    ? `send ${total} requests`
    : `change ${countRows(total)} in ${steps.length} steps`;
}
