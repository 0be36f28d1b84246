import type { WritePacket } from '../../generated/api.ts';
import { countRows } from './steps.ts';

const PREPOSITIONS = { insert: 'into', update: 'in', delete: 'from' } as const;
const MOST_NAMED = 2;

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
        : step.kind === 'http'
          ? `send ${step.method} ${step.path}`
          : 'run its SQL',
    );
  }
  if (phrases.size <= MOST_NAMED) return [...phrases.values()].join(' and ');
  const total = counts.reduce((sum, count) => sum + count, 0);
  return steps[0]?.kind === 'http'
    ? `send ${total} requests`
    : `change ${countRows(total)} in ${steps.length} steps`;
}
