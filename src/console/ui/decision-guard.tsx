import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type SyntheticEvent,
} from 'react';
import { DecisionScopeContext, type DecisionScope } from '#console/decision-scope.ts';
import { Button } from './button.tsx';
import { Notice } from './notice.tsx';
import { isField } from './stray-keys.ts';
import { createStore } from './store.ts';

const INERT_MS = 1000;
const CHANGED = 'This changed while you had it open';

export interface ItemOnShow {
  id: string;
  /** Of what is on show. If it changes, the person is asked for a new look before they can decide. */
  hash?: string;
  /** It no longer waits, so the children now say what became of it. */
  isSettled: boolean;
}

/** Refusals that came after the person had left the item. The shell shows them until they are dismissed. */
export const lateRefusals = createStore<{ id: string; error: Error }[]>([]);

/** True for a second from the first draw, and from each call of the function. */
function usePause(): [isPaused: boolean, pause: () => void] {
  const [pauses, setPauses] = useState(1);
  const [ended, setEnded] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setEnded(pauses), INERT_MS);
    return () => clearTimeout(timer);
  }, [pauses]);
  return [ended !== pauses, useCallback(() => setPauses((count) => count + 1), [])];
}

function useIsMounted(): () => boolean {
  const isMounted = useRef(false);
  useEffect(() => {
    isMounted.current = true;
    return () => void (isMounted.current = false);
  }, []);
  return () => isMounted.current;
}

/** A held Enter repeats, and each repeat would press the button or send the form. */
function dropHeldKey(event: KeyboardEvent): void {
  const isText = event.key === ' ' ? isField(event.target) : event.target instanceof HTMLTextAreaElement;
  if (!event.repeat || !['Enter', ' '].includes(event.key) || (isText && !event.ctrlKey && !event.metaKey))
    return;
  event.preventDefault();
  event.stopPropagation();
}

interface DecisionGuardProps {
  item?: ItemOnShow;
  notReady?: string;
  cannotApprove?: string;
  /** The deciding controls or, once the item is settled, its outcome. */
  children: ReactNode;
}

function Guard({ item, notReady, cannotApprove, children }: DecisionGuardProps): ReactNode {
  const [isPaused, pause] = usePause();
  const [attempt, setAttempt] = useState<'typing' | 'sent' | 'refused'>();
  const [readHash, setReadHash] = useState(item?.hash);
  const isMounted = useIsMounted();
  const controls = useRef<HTMLDivElement>(null);

  // The controls as they last were while the item waited. Drawing them again keeps their fields and focus.
  const lastControls = useRef(children);
  const hasEnded = item?.isSettled ?? false;
  useLayoutEffect(() => {
    if (!hasEnded) lastControls.current = children;
  });
  useLayoutEffect(() => (hasEnded ? pause : undefined), [hasEnded, pause]);

  // Until the server answers, nobody knows whether it was this person's decision that settled it.
  const isSettled = hasEnded && attempt !== 'sent';
  if (readHash === undefined && item?.hash !== undefined) setReadHash(item.hash);
  const hasChanged = !hasEnded && readHash !== item?.hash;
  const inertReason = isSettled ? 'This no longer waits for you.' : hasChanged ? `${CHANGED}.` : notReady;

  const scope: DecisionScope = {
    isInert: isPaused || hasEnded || inertReason !== undefined,
    inertReason,
    cannotApprove,
    isSettled,
    pause,
    onSent: () => setAttempt('sent'),
    onAnswered(error) {
      setAttempt(error && 'refused');
      if (error && item && !isMounted()) lateRefusals.set([...lateRefusals.get(), { id: item.id, error }]);
    },
  };

  function noteTyping({ target }: SyntheticEvent): void {
    if (isField(target)) setAttempt((now) => now ?? 'typing');
  }
  function confirmRead(): void {
    setReadHash(item?.hash);
    pause();
    controls.current?.focus();
  }
  const putAway = (
    <Button size="sm" onClick={() => setAttempt(undefined)}>
      Put it away
    </Button>
  );

  return (
    <>
      {isSettled && children}
      {hasChanged && (
        <Notice tone="warn" title={CHANGED}>
          <p>Please read it again before you decide.</p>
          <Button size="sm" className="mt-1.5" onClick={confirmRead}>
            I have read it again
          </Button>
        </Notice>
      )}
      {(!hasEnded || attempt) && (
        <div
          ref={controls}
          tabIndex={-1}
          className="group/controls flex flex-col gap-2.5 outline-none"
          onFocus={noteTyping}
          onInput={noteTyping}
          onKeyDownCapture={dropHeldKey}
        >
          {isSettled && attempt === 'refused' && (
            <Notice tone="warn" title="Your decision was not recorded" action={putAway} />
          )}
          {isSettled && attempt === 'typing' && (
            <div className="hidden items-center justify-between gap-2 group-has-[textarea]/controls:flex">
              <p role="status" className="text-muted">
                This no longer waits for you. What you typed is still here, and has not been sent.
              </p>
              {putAway}
            </div>
          )}
          {!hasEnded && notReady && (
            <p role="status" className="text-muted">
              {notReady}
            </p>
          )}
          <DecisionScopeContext value={scope}>
            {hasEnded ? lastControls.current : children}
          </DecisionScopeContext>
        </div>
      )}
    </>
  );
}

/**
 * Keeps the controls inside it from deciding by accident. Every `Button` and `useCommand` in them is inert for
 * the first second, while the item is not ready, and from a change of its hash until the person has read it again.
 * If the item is settled elsewhere, a field that was in use stays, and so does a refusal. `Review` has one built in.
 */
export function DecisionGuard(props: DecisionGuardProps): ReactNode {
  return <Guard key={props.item?.id} {...props} />;
}
