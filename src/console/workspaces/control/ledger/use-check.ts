import { useEffect, useRef, useState } from 'react';
import type { LedgerReport } from '#generated/api.ts';
import type { Progress } from './verify.worker.ts';

export interface Watch {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export interface Finding extends LedgerReport {
  /** What a chain that holds was also held against. */
  note: string;
}

interface CheckState {
  isRunning?: boolean;
  progress?: Progress;
  finding?: Finding;
  error?: Error;
}

export interface Check extends CheckState {
  start: () => void;
  /** Also clears what was found. */
  cancel: () => void;
}

/** One long check at a time, which ends when it is cancelled or its page is left. */
export function useCheck(run: (watch: Watch) => Promise<Finding>): Check {
  const [state, setState] = useState<CheckState>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  function cancel(): void {
    running.current?.abort();
    setState({});
  }
  function start(): void {
    cancel();
    const { signal } = (running.current = new AbortController());
    const show = (next: CheckState): void => (signal.aborted ? undefined : setState(next));
    show({ isRunning: true });
    run({ signal, onProgress: (progress) => show({ isRunning: true, progress }) }).then(
      (finding) => show({ finding }),
      (error: Error) => show({ error }),
    );
  }
  return { ...state, start, cancel };
}
