import { proxy, wrap, type Remote } from 'comlink';
import { useEffect, useEffectEvent, useState } from 'react';
import type { ReviewContext } from '#core/review/finding.ts';
import type { ReviewSummary } from '#core/review/summary.ts';
import { API_URL } from '#console/api/client.ts';
import { useCannotApprove, useNotReady } from '#console/ui/decision-holds.ts';
import type { RowReader, Source } from './rows.worker.ts';

export interface ReadRows extends ReviewSummary {
  /** Names this reading among cached answers. */
  id: string;
  reader: Remote<RowReader>;
}

export interface EffectReading {
  /** Present once every row has been fetched, hashed and looked through. */
  read?: ReadRows;
  error?: Error;
  rowsFetched: number;
  retry: () => void;
}

type Progress = Omit<EffectReading, 'retry'> & { id: string };

/**
 * Reads all the rows in a worker. Until then, the `Review` around this cannot be approved.
 * `hash` stands for the sources and the context: they are read again when it changes.
 */
export function useEffectReview(hash: string, sources: Source[], context: ReviewContext): EffectReading {
  const [attempt, setAttempt] = useState(0);
  const id = `${hash} ${attempt}`;
  const [progress, setProgress] = useState<Progress>();
  const read = useEffectEvent((reader: Remote<RowReader>, onRows: (count: number) => void) =>
    reader.read(API_URL, sources, context, proxy(onRows)),
  );

  useEffect(() => {
    const worker = new Worker(new URL('./rows.worker.ts', import.meta.url), { type: 'module' });
    const reader = wrap<RowReader>(worker);
    let state: Progress = { id, rowsFetched: 0 };
    let isCurrent = true;
    const update = (change: Partial<Progress>): void => {
      state = { ...state, ...change };
      if (isCurrent) setProgress(state);
    };
    worker.onerror = () =>
      update({ error: new Error('The part of this page that checks rows did not load.') });
    read(reader, (count) => update({ rowsFetched: state.rowsFetched + count })).then(
      (summary) => update({ read: { ...summary, id, reader } }),
      (error: Error) => update({ error }),
    );
    return () => {
      isCurrent = false;
      worker.terminate();
    };
  }, [id]);

  const reading = progress?.id === id ? progress : { rowsFetched: 0, read: undefined, error: undefined };
  useNotReady(reading.read || reading.error ? undefined : 'Checking the rows…');
  useCannotApprove(reading.error && 'This cannot be approved, because its rows could not be checked.');
  return { ...reading, retry: () => setAttempt(attempt + 1) };
}
