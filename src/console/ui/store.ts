import { useSyncExternalStore } from 'react';

interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  useValue: () => Value;
}

/** A value that outlives the components which show it. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  const get = (): Value => current;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return (): void => void listeners.delete(listener);
  };
  return {
    get,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    useValue: () => useSyncExternalStore(subscribe, get),
  };
}
