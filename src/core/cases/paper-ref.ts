import { isObject, pointerTo } from '../json/json.ts';

/** What a message or another paper names one version of a paper by. */
export interface PaperRef {
  paper_id: string;
  hash: string;
}

export function isPaperRef(value: unknown): value is PaperRef {
  return isObject(value) && typeof value.paper_id === 'string' && typeof value.hash === 'string';
}

export interface PlacedRef extends PaperRef {
  pointer: string;
}

/** Every reference inside a value that stands at the pointer `at`. */
export function refsIn(within: unknown, at = ''): PlacedRef[] {
  const refs: PlacedRef[] = [];
  const path: (string | number)[] = [];
  function visit(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    if (isPaperRef(value))
      refs.push({ paper_id: value.paper_id, hash: value.hash, pointer: at + pointerTo(path) });
    for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(step);
      visit(child);
      path.pop();
    }
  }
  visit(within);
  return refs;
}

export function refTo({ id, hash }: { id: string; hash: string }): PaperRef {
  return { paper_id: id, hash };
}
