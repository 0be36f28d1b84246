import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';

/** Where a JSON pointer lies in a text. For what is missing, that is the start of whatever should hold it. */
export function locate(text: string, pointer: string): { start: number; end: number } {
  let node: Node | undefined = parseTree(text);
  if (!node) return { start: 0, end: 0 };
  for (const escaped of pointer.split('/').slice(1)) {
    const step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    const inner: Node | undefined = findNodeAtLocation(node, [node.type === 'array' ? Number(step) : step]);
    if (!inner) break;
    node = inner;
  }
  const isContainer = node.type === 'object' || node.type === 'array';
  const marked = (isContainer && node.parent?.type === 'property' && node.parent.children?.[0]) || node;
  return { start: marked.offset, end: marked.offset + (isContainer && marked === node ? 1 : marked.length) };
}
