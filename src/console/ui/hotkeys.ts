import { useEffect, useEffectEvent } from 'react';
import { distrustKeys, isField, trustKeys } from './stray-keys.ts';

const OFF_KEY = 'countersign.single-keys-off';
const SEQUENCE_MS = 1500;
/** The only shortcuts that a held key repeats. */
const REPEATING = ['j', 'k'];

const bindings: { keys: string; run: () => void }[] = [];
let leaderPressedAt = -Infinity;

/** Speech input sends stray letters, so WCAG asks that single-key shortcuts can be turned off. */
export const singleKeys = {
  areOn: (): boolean => localStorage.getItem(OFF_KEY) === null,
  turn: (on: boolean): void => (on ? localStorage.removeItem(OFF_KEY) : localStorage.setItem(OFF_KEY, '1')),
};

function isBusyElsewhere(target: EventTarget | null): boolean {
  return (
    (target instanceof Element && target.closest('dialog, [role=dialog], [role=menu]') !== null) ||
    isField(target)
  );
}

function keysOf(event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey) return `mod+${event.key.toLowerCase()}`;
  if (event.altKey || isBusyElsewhere(event.target) || !singleKeys.areOn()) return undefined;
  const followsLeader = event.timeStamp - leaderPressedAt < SEQUENCE_MS;
  leaderPressedAt = event.key === 'g' && !followsLeader ? event.timeStamp : -Infinity;
  return followsLeader ? `g ${event.key}` : event.key;
}

document.addEventListener('keydown', (event) => {
  const keys = event.defaultPrevented ? undefined : keysOf(event);
  if (keys === undefined) return;
  const binding = bindings.findLast((each) => each.keys === keys);
  if (!binding) {
    if (keys !== 'g' && /^(g )?\p{L}$/u.test(keys)) distrustKeys();
    return;
  }
  event.preventDefault();
  if (event.repeat && !REPEATING.includes(keys)) return;
  trustKeys();
  binding.run();
});

/** Binds `j`, `g i` or `mod+k` while the component is mounted. The latest binding of the same keys wins. */
export function useHotkey(keys: string, handler: () => void): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    const binding = { keys, run: () => handle() };
    bindings.push(binding);
    return () => void bindings.splice(bindings.indexOf(binding), 1);
  }, [keys]);
}
