import { useSyncExternalStore } from 'react';

function onStorage(listener: () => void): () => void {
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

/** A value that all of this browser's tabs share, and that outlasts them. */
export function storedInBrowser<Value>(
  key: string,
): [use: () => Value | undefined, set: (value: Value | undefined) => void] {
  function useStored(): Value | undefined {
    const text = useSyncExternalStore(onStorage, () => localStorage.getItem(key));
    return text === null ? undefined : (JSON.parse(text) as Value);
  }
  function set(value: Value | undefined): void {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    // The browser tells only the other tabs.
    dispatchEvent(new Event('storage'));
  }
  return [useStored, set];
}
