// What a statement may do with a masked column, so that its values cannot be worked out from the answer.
import type { Mention } from '#connectors/connector.ts';
import { Refused } from '#connectors/result.ts';
import type { MaskClass } from '#generated/api.ts';
import type { ValueClass } from '#connectors/sql/masked-columns.ts';

interface Statement {
  mentions: readonly Mention[];
  /** By each name in lower case, the class of every column of its tables that has that name. */
  classes: ReadonlyMap<string, readonly (MaskClass | undefined)[]>;
  /** The classes that its sender may see. */
  seen: readonly MaskClass[];
  /** By the mark that stands in its place, each handle in it. A case's handle has no class. */
  handles: ReadonlyMap<string, { handle: string; dataClass?: ValueClass }>;
}

export interface AllowedUses {
  /** The columns of the answer that must be masked, by their names in lower case. */
  shown: Map<string, MaskClass>;
  /** The handles that stand for their values, each with the class of its column. */
  used: Map<string, MaskClass>;
}

const refuse = (reason: string): Refused => new Refused('not_allowed', reason);

const misuseOf = (column: string): Refused =>
  refuse(
    `${column} is masked. You may list it among plain columns, test it for NULL, and set it or test it with =, <> or IN ` +
      'against handles in quotes, in a statement that has no WITH, UNION, view or subquery in FROM. ' +
      'It cannot be sorted, grouped, copied, passed to a function or given a value of your own.',
  );

/** Throws for the first use that is not allowed. */
export function allowedUses({ mentions, classes, seen, handles }: Statement): AllowedUses {
  const uses: AllowedUses = { shown: new Map(), used: new Map() };
  const placed = new Set<string>();

  for (const mention of mentions) {
    for (const column of mention.column === '*' ? classes.keys() : [mention.column.toLowerCase()]) {
      const meant = classes.get(column) ?? [];
      const isHidden = meant.some((each) => each && !seen.includes(each));
      const given = mention.use === 'given' ? mention.values : [];
      if (isHidden && (mention.use === 'other' || !given.every((value) => handles.has(value))))
        throw misuseOf(column);

      const marks = given.filter((value) => handles.has(value));
      const dataClass: MaskClass | undefined = meant.find(Boolean);
      if (!dataClass || (marks.length === 0 && !(isHidden && mention.use === 'shown'))) continue;
      // Otherwise a value could be set beside one that the sender knows.
      if (meant.some((each) => each !== dataClass))
        throw refuse(
          `Several of its tables have a column ${column}, and not all are masked alike. Use them in separate statements.`,
        );
      if (mention.use === 'shown') uses.shown.set(column, dataClass);
      for (const mark of marks) {
        const { handle = '', dataClass: own } = handles.get(mark) ?? {};
        if (own && own !== dataClass)
          throw refuse(`${handle} is not a value of the same class as ${column}.`);
        uses.used.set(handle, dataClass);
        placed.add(mark);
      }
    }
  }

  for (const [mark, { handle, dataClass }] of handles) {
    // A case's handle may also be meant as plain text, but not as both in one statement.
    if (!placed.has(mark) && (dataClass || uses.used.has(handle)))
      throw refuse(`${handle} can only be compared with a masked column, or be its new value.`);
  }
  return uses;
}
