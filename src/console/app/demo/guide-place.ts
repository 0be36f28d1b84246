import { useSyncExternalStore } from 'react';

/** The number of the step on show, where 0 is the invitation. It outlasts the reload that switches persona. */
type Place = number | 'dismissed';

const KEY = 'countersign.guide';
const listeners = new Set<() => void>();

/** For the next page to find. This one goes on showing its own step until it is left. */
export function keepGuidePlace(place: Place): void {
  localStorage.setItem(KEY, String(place));
}

export function setGuidePlace(place: Place): void {
  keepGuidePlace(place);
  for (const listener of listeners) listener();
}

function watch(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useGuidePlace(): Place {
  const stored = useSyncExternalStore(watch, () => localStorage.getItem(KEY));
  return stored === 'dismissed' ? stored : Number(stored);
}
