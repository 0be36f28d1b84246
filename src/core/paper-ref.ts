import { isObject } from './json.ts';

/** What a message or another paper names one version of a paper by. */
export interface PaperRef {
  paper_id: string;
  hash: string;
}

export function isPaperRef(value: unknown): value is PaperRef {
  return isObject(value) && typeof value.paper_id === 'string' && typeof value.hash === 'string';
}

export function refTo({ id, hash }: { id: string; hash: string }): PaperRef {
  return { paper_id: id, hash };
}
