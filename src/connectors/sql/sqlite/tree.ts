import type * as Tree from 'sql-parser-cst';

export type Node = Tree.Node;

export const isNode = (value: unknown): value is Node =>
  typeof value === 'object' && value !== null && 'type' in value;
export const childrenOf = (node: Node): Node[] => Object.values(node).flat().filter(isNode);
export const clausesOf = (node: Node): Node[] => ('clauses' in node ? node.clauses : []);
export const nameOf = (node: Node): string => (node.type === 'identifier' ? node.name : '');

/** The items of `(a, b)`, `a, b` or `a`. */
export function itemsOf(node: Node | undefined): Node[] {
  if (node?.type === 'paren_expr' && node.expr.type === 'list_expr') return node.expr.items;
  return node?.type === 'list_expr' ? node.items : node ? [node] : [];
}
