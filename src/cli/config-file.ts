import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';

export interface ConfigFile {
  config: unknown;
  /** The line of a field or, if that is missing, of the nearest one around it. */
  lineOf: (pointer: string) => number;
}

export function readConfigFile(text: string): ConfigFile {
  const lines = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { lineCounter: lines, prettyErrors: false });
  const [fault] = document.errors;
  if (fault) throw new Error(`line ${lines.linePos(fault.pos[0]).line}: ${fault.message}.`);
  if (!isMap(document.contents)) throw new Error('line 1: It must begin with "version: 1".');

  function lineAt(path: string[]): number {
    if (path.length === 0) return 1;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? lines.linePos(node.range[0]).line : lineAt(path.slice(0, -1));
  }
  return {
    config: document.toJS(),
    lineOf: (pointer) =>
      lineAt(
        pointer
          .split('/')
          .slice(1)
          .map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~')),
      ),
  };
}
