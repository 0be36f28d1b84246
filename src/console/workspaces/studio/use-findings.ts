import { keepPreviousData } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import type { Valid } from '#core/studio/kinds.ts';
import { describeViolation } from '#core/text/violation.ts';
import type { Artefact } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import type { Mark } from '#console/ui/editor/json-editor.tsx';
import { explain } from '#console/ui/explain.ts';
import { readContent } from './use-working-copy.ts';

interface Findings {
  marks: Mark[];
  fault?: string;
  isClean: boolean;
  /** The content, once it is known to meet its contract. */
  valid?: Valid;
}

const SETTLE_MS = 300;

/** What the server finds wrong with a text, once typing pauses. */
export function useFindings({ kind }: Artefact, text: string): Findings {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, SETTLE_MS, text);
    return () => clearTimeout(timer);
  }, [text]);
  const { content, fault } = useMemo(() => readContent(settled), [settled]);
  const { data, error, isPlaceholderData } = api.useQuery(
    'post',
    '/studio/check',
    { body: { kind, content: content ?? {} } },
    { enabled: !fault, gcTime: 0, placeholderData: keepPreviousData },
  );
  const marks = useMemo(
    () =>
      fault || !data
        ? []
        : [...data.problems, ...data.unresolved].map((each) => ({
            pointer: each.pointer,
            message: describeViolation(each),
            isWarning: data.problems.length === 0,
          })),
    [fault, data],
  );
  return {
    marks,
    valid:
      content && !isPlaceholderData && data?.problems.length === 0 ? ({ kind, content } as Valid) : undefined,
    fault: fault ?? (error ? `It could not be checked: ${explain(error)}` : undefined),
    isClean: !fault && !error && data !== undefined && marks.length === 0,
  };
}
