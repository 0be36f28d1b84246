import type { Finding } from './finding.ts';
import { afterOf, groupId, type NumberedRow } from './groups.ts';
import { lookAlikeIn } from './look-alikes.ts';
import type { EffectReview, ReviewedGroup } from './review.ts';
import {
  FEW_ROWS,
  outlineOf,
  type FindingSummary,
  type GroupSummary,
  type ReviewSummary,
} from './summary.ts';

const MOST_EXCEPTIONS = 20;

function findingSummary({ rows, ...finding }: Finding): FindingSummary {
  const [example] = rows;
  const text = example && finding.kind === 'text' && finding.column ? afterOf(example, finding.column) : null;
  return {
    ...finding,
    count: rows.length,
    example,
    lookAlike: lookAlikeIn(text ?? '')?.character,
    groups: [...new Set(rows.map(groupId))],
    writes: [...new Set(rows.flatMap(({ write }) => write ?? []))],
  };
}

function groupSummary(group: ReviewedGroup, findings: readonly Finding[]): GroupSummary {
  const outline = outlineOf(group);
  const exceptions = group.exceptions.slice(0, MOST_EXCEPTIONS);
  const rows =
    group.rows.length <= FEW_ROWS
      ? group.rows
      : group.patterns.flatMap((pattern) => pattern.rows.slice(0, group.patterns.length > 1 ? 1 : 2));
  const columnsOf = (row: NumberedRow): string[] =>
    findings.flatMap(({ column, rows: found }) => (column && found.includes(row) ? column : []));
  return {
    ...outline,
    rows,
    exceptions,
    exceptionCount: group.exceptions.length,
    patterns: group.patterns.map(({ rows: { length }, ...pattern }) => ({ ...pattern, count: length })),
    noted: Object.fromEntries([...rows, ...exceptions].map((row) => [row.index, columnsOf(row)])),
  };
}

/** A review cut down to what its page draws, so that it is as small for 50,000 rows as for ten. */
export function summarise({ findings, groups }: EffectReview): ReviewSummary {
  return {
    findings: findings.map(findingSummary),
    groups: groups.map((group) => groupSummary(group, findings)),
  };
}
