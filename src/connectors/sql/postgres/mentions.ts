import type * as Tree from 'libpg-query';
import type { Mention } from '#connectors/connector.ts';
import { isObject } from '#core/json/json.ts';
import { givenValues, otherUse } from '../mentions.ts';

/** With one of these, a name may stand for something other than a table's column. */
const RENAMING = ['withClause', 'RangeSubselect', 'RangeFunction', 'colnames'];
/** Each stands for a whole row, as a table's own name does. */
const ROW_NAMES = ['excluded', 'old', 'new'];

export const namesIn = (nodes: Tree.Node[] = []): string[] =>
  nodes.map((node) => ('String' in node ? (node.String.sval ?? '') : '*'));

const columnIn = (node?: Tree.Node): string | undefined =>
  node && 'ColumnRef' in node ? namesIn(node.ColumnRef.fields).at(-1) : undefined;

/** Text or null, and otherwise undefined. */
export function literalIn(node: unknown): string | null | undefined {
  const { A_Const, SetToDefault } = (node ?? {}) as { A_Const?: Tree.A_Const; SetToDefault?: object };
  return SetToDefault || A_Const?.isnull ? null : A_Const?.sval?.sval;
}

/** `column = 'a'`, `column <> 'a'`, `column [NOT] IN ('a', 'b')` or `column IS [NOT] NULL`. */
function testIn({
  A_Expr,
  NullTest,
}: {
  A_Expr?: Tree.A_Expr;
  NullTest?: Tree.NullTest;
}): Mention | undefined {
  const column = columnIn(NullTest?.arg ?? A_Expr?.lexpr);
  if (column === undefined || column === '*' || ROW_NAMES.includes(column)) return undefined;
  if (!A_Expr) return givenValues(column, []);
  const { kind, name, rexpr } = A_Expr;
  if ((kind !== 'AEXPR_OP' && kind !== 'AEXPR_IN') || !['=', '<>'].includes(namesIn(name).join('.')))
    return undefined;
  const mention = givenValues(
    column,
    (rexpr && 'List' in rexpr ? (rexpr.List.items ?? []) : [rexpr]).map(literalIn),
  );
  return mention.use === 'given' ? mention : undefined;
}

/** The items of a SELECT that lists only columns, and whose rows are neither merged nor sorted by their place. */
function shownBy(statement: Tree.Node): Tree.Node[] {
  if (!('SelectStmt' in statement)) return [];
  const { targetList = [], sortClause = [], distinctClause, groupClause } = statement.SelectStmt;
  const isPlain =
    !distinctClause &&
    !groupClause &&
    targetList.every((item) => 'ResTarget' in item && columnIn(item.ResTarget.val)) &&
    sortClause.every((item) => 'SortBy' in item && columnIn(item.SortBy.node));
  return isPlain ? targetList : [];
}

/** `assigned` are the mentions of the columns that the statement sets. */
export function mentionsIn(statement: Tree.Node, assigned: readonly Mention[]): Mention[] {
  const mentions = [...assigned];
  const shown = new Set<unknown>(shownBy(statement));
  let renames = false;

  function walk(node: unknown): void {
    if (Array.isArray(node)) return node.forEach(walk);
    if (!isObject(node)) return;
    const test = testIn(node);
    if (test) return void mentions.push(test);
    const { name, val } = (shown.has(node) ? node.ResTarget : {}) as Tree.ResTarget;
    if (val && name === undefined) return void mentions.push({ column: columnIn(val) ?? '*', use: 'shown' });
    if (name !== undefined) mentions.push(otherUse(name));

    const column = columnIn(node as Tree.Node);
    if (column !== undefined) mentions.push(otherUse(ROW_NAMES.includes(column) ? '*' : column));
    const { usingClause, indirection } = node as Tree.JoinExpr & Tree.A_Indirection;
    mentions.push(
      ...namesIn([
        ...(usingClause ?? []),
        ...(indirection ?? []).filter((each) => !('A_Indices' in each)),
      ]).map(otherUse),
    );
    renames ||= RENAMING.some((field) => field in node) || ('op' in node && 'larg' in node);
    Object.values(node).forEach(walk);
  }

  walk(statement);
  return renames ? mentions.map(({ column }) => otherUse(column)) : mentions;
}
