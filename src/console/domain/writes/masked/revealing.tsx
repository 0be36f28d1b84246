import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { RevealButton } from './reveal-button.tsx';
import { RevealedContext } from './revealed.ts';

interface RevealingProps {
  /** Where a reveal is recorded. */
  caseId: string;
  /** Is given the button that reveals what is drawn and still masked, if anything is. */
  children: (button: ReactNode, hasMasked: boolean) => ReactNode;
}

/** Lets the masked values that are drawn inside it be revealed together, and shown in their places. */
export function Revealing({ caseId, children }: RevealingProps): ReactNode {
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const [drawn, setDrawn] = useState<readonly string[]>([]);
  const draw = useCallback((handle: string) => {
    setDrawn((old) => [...old, handle]);
    return () => setDrawn((old) => old.toSpliced(old.indexOf(handle), 1));
  }, []);
  const revealed = useMemo(() => ({ values, draw }), [values, draw]);
  const handles = [...new Set(drawn)].filter((handle) => !values.has(handle));
  const button = handles.length > 0 && (
    <RevealButton
      {...{ handles, caseId }}
      onRevealed={(more) => setValues((old) => new Map([...old, ...more]))}
    />
  );
  return (
    <RevealedContext value={revealed}>{children(button, handles.length + values.size > 0)}</RevealedContext>
  );
}
