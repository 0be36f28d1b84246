import { useSyncExternalStore, type SetStateAction } from 'react';
import { DRAFT_PREFIX, readDraft, sentFrom, watchDrafts, writeDraft } from './draft-store.ts';
import { useMe } from './me.ts';

type Draft<Value> = [
  value: Value,
  set: (next: SetStateAction<Value>) => void,
  discard: () => void,
  /** The value at this moment, for a handler that outlasts the render in which it began. */
  latest: () => Value,
];

/**
 * State that a person has typed, kept for this tab through remounts, reloads and new sign-ins until it is
 * discarded. Components that give the same `name` show the same draft.
 */
export function useDraft<Value>(name: string, empty: Value): Draft<Value> {
  const key = `${DRAFT_PREFIX}${useMe().id}.${name}`;
  const orEmpty = (kept: unknown): Value => (kept === undefined ? empty : (kept as Value));
  const latest = (): Value => orEmpty(readDraft(key));
  function write(value: Value | undefined): void {
    writeDraft(sentFrom(name), undefined);
    writeDraft(key, value);
  }
  return [
    orEmpty(useSyncExternalStore(watchDrafts, () => readDraft(key))),
    (next) => write(next instanceof Function ? next(latest()) : next),
    () => write(undefined),
    latest,
  ];
}
