import type { ReactNode } from 'react';
import { strayKeys } from '#console/ui/stray-keys.ts';

const WORDS = {
  fieldGone: 'The field that you were typing in has gone, so your keys do nothing. Press Esc to go on.',
  typing: 'You are not in a field, so shortcuts wait until you stop typing.',
};

export function StrayKeys(): ReactNode {
  const cause = strayKeys.useValue();
  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-4 top-14 z-50 flex justify-center">
      {cause && <p className="rounded-md bg-ink px-3 py-1.5 text-surface shadow-pop">{WORDS[cause]}</p>}
    </div>
  );
}
