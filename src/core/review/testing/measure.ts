import { numbered } from '../groups.ts';
import { reviewEffect } from '../review.ts';

const warningsIn = ({ effect, context }) =>
  reviewEffect(effect, numbered(effect.rows), context).findings.filter(({ level }) => level === 'warning');

/** A slip counts as found only if a warning that the clean write lacks points at its row. */
export function measure(cases) {
  const [missed, falseAlarms] = [[], []];
  for (const { title, size, slip, clean, spoiled } of cases) {
    const usual = warningsIn(clean()).map(({ text }) => text);
    if (usual.length > 0) falseAlarms.push(`${title} (${size}): ${usual.join('; ')}`);
    const write = spoiled();
    const pointsAtIt = ({ text, rows }) =>
      !usual.includes(text) && rows.some(({ index }) => index === write.slipped);
    if (!warningsIn(write).some(pointsAtIt)) missed.push(`${title} (${size}): ${slip}`);
  }
  return { writes: cases.length, missed, falseAlarms };
}
