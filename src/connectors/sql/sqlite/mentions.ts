import type { Mention } from '#connectors/connector.ts';
import type { Table } from '../catalog.ts';
import { givenValues, otherUse } from '../mentions.ts';
import { childrenOf, isNode, itemsOf, type Node } from './tree.ts';

const ROWID_NAMES = ['rowid', 'oid', '_rowid_'];

function columnIn(node: Node): string | undefined {
  if (node.type === 'member_expr') return columnIn(node.property);
  if (node.type === 'all_columns') return '*';
  return node.type === 'identifier' ? node.name : undefined;
}

/** Text or null, and otherwise undefined. */
export function literalIn(node: Node): string | null | undefined {
  if (node.type === 'null_literal') return null;
  return node.type === 'string_literal' ? node.value : undefined;
}

function operatorOf(node: Node): string {
  const words = 'operator' in node ? [node.operator].flat() : [];
  return words
    .map((word) => (isNode(word) && word.type === 'keyword' ? word.name : (word as string)))
    .join(' ');
}

/** `column = 'a'`, `column <> 'a'`, `column [NOT] IN ('a', 'b')` or `column IS [NOT] NULL`. */
function testIn(node: Node): Mention | undefined {
  const column = node.type === 'binary_expr' ? columnIn(node.left) : undefined;
  if (node.type !== 'binary_expr' || column === undefined) return undefined;
  const operator = operatorOf(node);
  const isList = ['IN', 'NOT IN'].includes(operator) && node.right.type === 'paren_expr';
  if (!isList && !['=', '==', '<>', '!=', 'IS', 'IS NOT'].includes(operator)) return undefined;
  const mention = givenValues(column, (isList ? itemsOf(node.right) : [node.right]).map(literalIn));
  return mention.use === 'given' ? mention : undefined;
}

/** The items of a SELECT that lists only columns, and whose rows are neither merged nor sorted by their place. */
function shownBy(statement: Node): Node[] {
  const clauses = statement.type === 'select_stmt' ? statement.clauses : [];
  const select = clauses.find((clause) => clause.type === 'select_clause');
  const sorting = clauses.flatMap((clause) =>
    clause.type === 'order_by_clause' ? clause.specifications.items : [],
  );
  const items = itemsOf(select?.columns);
  const isColumn = (node: Node): boolean =>
    columnIn(node.type === 'alias' || node.type === 'sort_specification' ? node.expr : node) !== undefined;
  const isPlain =
    select?.modifiers.length === 0 &&
    !clauses.some(({ type }) => type === 'group_by_clause') &&
    [...items, ...sorting].every(isColumn);
  return isPlain ? items : [];
}

/** Whether a FROM clause holds only tables, so that a name there can only be one of their columns. */
function isTables(node: Node): boolean {
  if (node.type === 'join_expr') return isTables(node.left) && isTables(node.right);
  return node.type === 'alias' ? isTables(node.expr) : columnIn(node) !== undefined;
}

/** The parts of a node that are not read as values. */
function namesOnlyIn(node: Node): Node[] {
  if (node.type === 'column_assignment') return [node.column];
  if (node.type === 'insert_clause' && node.columns) return [node.columns];
  // The star of count(*) reads no column.
  const star = node.type === 'func_args' && itemsOf(node.args)[0]?.type === 'all_columns';
  return star ? [node.args] : [];
}

/** `assigned` are the mentions of the columns that the statement sets. */
export function mentionsIn(
  statement: Node,
  assigned: readonly Mention[],
  tables: readonly Table[],
): Mention[] {
  const mentions = [...assigned];
  const shown = new Set(shownBy(statement));
  let renames = false;

  /** A test counts only among AND, OR and NOT, where this grammar and SQLite's own surely bind it alike. */
  function walk(node: Node, isCondition: boolean): void {
    const test = isCondition ? testIn(node) : undefined;
    if (test) return void mentions.push(test);
    const column = columnIn(node);
    if (column !== undefined) return void mentions.push({ column, use: shown.has(node) ? 'shown' : 'other' });

    const operator = operatorOf(node);
    const readsRows =
      ['member_expr', 'indexed_table'].includes(node.type) ||
      operator.includes('NATURAL') ||
      (node.type === 'binary_expr' && operator.endsWith('IN') && node.right.type !== 'paren_expr');
    if (readsRows) mentions.push(otherUse('*'));
    renames ||=
      ['with_clause', 'compound_select_stmt'].includes(node.type) ||
      (node.type === 'from_clause' && !isTables(node.expr));
    const holdsConditions =
      ['where_clause', 'join_on_specification'].includes(node.type) ||
      (isCondition && (node.type === 'paren_expr' || ['AND', 'OR', 'NOT'].includes(operator)));
    const names = namesOnlyIn(node);
    for (const child of childrenOf(node)) if (!names.includes(child)) walk(child, holdsConditions);
  }

  walk(statement, false);
  const byRowid = mentions.some(({ column }) => ROWID_NAMES.includes(column.toLowerCase()));
  if (byRowid) mentions.push(...tables.flatMap(({ key }) => key.map(otherUse)));
  return renames ? mentions.map(({ column }) => otherUse(column)) : mentions;
}
