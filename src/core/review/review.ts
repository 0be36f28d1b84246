import type { WritePacketEffect } from '#generated/api.ts';
import type { EffectRow } from '../writes/effect.ts';
import { FINDING_KINDS, type Finding, type FindingKind, type ReviewContext } from './finding.ts';
import { patternBreaks } from './findings/pattern-breaks.ts';
import { irreversibleFindings, reachFindings, sensitiveFindings } from './findings/reach.ts';
import { textFindings } from './findings/text.ts';
import { overlapFindings, unusualFindings } from './findings/unlike-before.ts';
import { valueFindings } from './findings/values.ts';
import { groupsOf, numbered, type Group, type NumberedRow } from './groups.ts';
import { columnChanges, patternsOf, type Pattern } from './patterns.ts';

export interface ReviewedGroup extends Group {
  patterns: Pattern[];
  /** The rows that fit none of the patterns. */
  exceptions: NumberedRow[];
}

export interface EffectReview {
  /** Worst first. */
  findings: Finding[];
  groups: ReviewedGroup[];
}

const rankOf = ({ level, kind }: Finding): number =>
  FINDING_KINDS.indexOf(kind) + (level === 'note' ? FINDING_KINDS.length : 0);

/** What a reader should look at in an effect, and how its rows change. `rows` are all of them. */
export function reviewEffect(
  effect: WritePacketEffect,
  rows: readonly NumberedRow[],
  context: ReviewContext,
): EffectReview {
  const findings: Finding[] = [];
  const groups = groupsOf(effect, rows).map((group) => {
    const changes = columnChanges(group);
    const breaks = patternBreaks(group, changes);
    findings.push(
      ...breaks,
      ...valueFindings(group, changes, context),
      ...textFindings(group),
      ...sensitiveFindings(group),
    );
    const exceptions = new Set(breaks.flatMap((finding) => finding.rows));
    return { ...group, patterns: patternsOf(group, changes, exceptions), exceptions: [...exceptions] };
  });
  findings.push(
    ...reachFindings(effect, groups),
    ...irreversibleFindings(effect, groups, context),
    ...unusualFindings(rows, context),
    ...overlapFindings(rows, context),
  );
  return { groups, findings: findings.sort((a, b) => rankOf(a) - rankOf(b)) };
}

/** The kinds that an approver would see, notes included, for policy to refer to. */
export function findingKinds(
  effect: WritePacketEffect,
  rows: readonly EffectRow[],
  context: ReviewContext,
): FindingKind[] {
  return [...new Set(reviewEffect(effect, numbered(rows), context).findings.map(({ kind }) => kind))];
}
