import { useState } from 'react';
import { useMe } from './me.ts';

/**
 * State that a person has typed, kept in this browser through reloads and new sign-ins until it is discarded.
 * `name` is read once: key the component by it.
 */
export function useDraft<Value>(
  name: string,
  empty: Value,
): [Value, (value: Value) => void, discard: () => void] {
  const key = `countersign.draft.${useMe().id}.${name}`;
  const [value, setValue] = useState(
    () => JSON.parse(localStorage.getItem(key) ?? JSON.stringify(empty)) as Value,
  );
  const keep = (next: Value): void => {
    setValue(next);
    localStorage.setItem(key, JSON.stringify(next));
  };
  const discard = (): void => {
    setValue(empty);
    localStorage.removeItem(key);
  };
  return [value, keep, discard];
}
