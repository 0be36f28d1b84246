import { EyeOff } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Text } from '#console/ui/text.tsx';
import { mergedEffect, outlinesOf, type FindingSummary } from '#core/review/summary.ts';
import { rowCountOf } from '#core/writes/effect.ts';
import { Revealing } from '../masked/revealing.tsx';
import { Part } from '../part.tsx';
import { Findings } from './findings.tsx';
import { GroupBox } from './group-box.tsx';
import type { RowQuery, Source } from './rows.worker.ts';
import type { EffectReading } from './use-effect-review.ts';

const AllRows = lazyComponent(() => import('./all-rows.tsx'), 'AllRows');

interface FirstScreenProps {
  /** The write or batch. */
  name: string;
  /** Where a reveal of masked values is recorded. */
  caseId: string;
  sentence: string;
  sources: Source[];
  reading: EffectReading;
  actionFor?: (finding: FindingSummary) => ReactNode;
  /** How this differs from the write that it revises. */
  revision?: ReactNode;
  /** The part of the change that is not rows. */
  children?: ReactNode;
}

/** What will happen, where to look, and the change. All of it is computed from the hashed effect. */
export function FirstScreen({
  name,
  caseId,
  sentence,
  sources,
  reading,
  actionFor,
  revision,
  children,
}: FirstScreenProps): ReactNode {
  const effect = useMemo(() => mergedEffect(sources.map((source) => source.effect)), [sources]);
  const outlines = useMemo(() => outlinesOf(effect), [effect]);
  const [query, setQuery] = useState<RowQuery>();
  const { read } = reading;
  const rowCount = rowCountOf({ ...effect, unseen: [] });
  return (
    <Revealing caseId={caseId}>
      {(revealButton, hasMasked) => (
        <>
          <section aria-label="What will happen" className="-mt-1">
            <p className="text-[1.0625rem]/6 font-semibold tracking-tight wrap-anywhere sm:text-xl">
              <Text>{sentence}</Text>
            </p>
          </section>
          {(rowCount > 0 || read?.findings.length !== 0) && (
            <Part title="Look here">
              <Findings
                {...{ reading, rowCount, actionFor }}
                onShow={(finding) => setQuery({ finding, group: read?.findings[finding]?.groups[0] ?? '' })}
              />
              {hasMasked && (
                <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
                  <p className="flex gap-2">
                    <EyeOff aria-hidden className="mt-0.5 size-4 shrink-0" />
                    Masked values were not looked at, so judge those yourself.
                  </p>
                  {revealButton}
                </div>
              )}
            </Part>
          )}
          {revision}
          {(rowCount > 0 || children) && (
            <Part title="The change">
              {children}
              {(read?.groups ?? outlines).map((group) => (
                <GroupBox
                  key={group.id}
                  group={group}
                  onShowAll={read && (() => setQuery({ group: group.id }))}
                />
              ))}
            </Part>
          )}
          {read && query && (
            <AllRows {...{ name, read, revealButton }} start={query} onClose={() => setQuery(undefined)} />
          )}
        </>
      )}
    </Revealing>
  );
}
