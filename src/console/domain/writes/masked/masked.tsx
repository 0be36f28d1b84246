import { EyeOff } from 'lucide-react';
import { use, useEffect, type ReactNode } from 'react';
import { RevealedContext } from './revealed.ts';

const DIGITS_SHOWN = 6;

/** Equal values have equal handles, so a few digits let a reader tell them apart. */
export function Masked({ handle }: { handle: string }): ReactNode {
  const { draw } = use(RevealedContext);
  useEffect(() => draw(handle), [draw, handle]);
  return (
    <span title={handle} className="whitespace-nowrap">
      <EyeOff aria-hidden className="mr-1 inline size-3 align-[-1px]" />
      <span className="font-sans font-normal italic">masked</span>{' '}
      {handle.split('-')[1]?.slice(0, DIGITS_SHOWN)}
    </span>
  );
}
