import { createContext, use, useId, useLayoutEffect, useRef } from 'react';
import { DecisionScopeContext } from '#console/decision-scope.ts';

export interface Hold {
  kind: 'notReady' | 'cannotApprove';
  reason: string;
}

/** A `Review` provides this. A hold that is undefined is lifted. */
export const SetHold = createContext<((id: string, hold: Hold | undefined) => void) | undefined>(undefined);

function useHold(kind: Hold['kind'], reason: string | undefined): void {
  const id = useId();
  const setHold = use(SetHold);
  // Before paint, so that the controls are never live for a frame.
  useLayoutEffect(() => {
    if (reason === undefined || !setHold) return undefined;
    setHold(id, { kind, reason });
    return () => setHold(id, undefined);
  }, [id, kind, reason, setHold]);
}

/** While there is a reason, such as "Checking the rows…", the `Review` around this cannot be decided. */
export function useNotReady(reason: string | undefined): void {
  useHold('notReady', reason);
}

/** While there is a reason, the `Review` around this can be refused but not approved. */
export function useCannotApprove(reason: string | undefined): void {
  useHold('cannotApprove', reason);
}

/** For deciding controls whose meaning someone else can alter: they are inert for a second after `value` changes. */
export function usePauseOnChange(value: string | number): void {
  const pause = use(DecisionScopeContext)?.pause;
  const last = useRef(value);
  useLayoutEffect(() => {
    if (last.current !== value) pause?.();
    last.current = value;
  }, [value, pause]);
}
