import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { ReplayStep, Ruling, RulingStep } from '#generated/api.ts';
import { CaseReference } from '#console/domain/cases/byline.tsx';
import { EFFECTS } from '#console/domain/studio/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Section } from '#console/ui/page.tsx';
import { Id, Prose } from '#console/ui/text.tsx';

export function EffectBadge({
  effect,
  approvals = 1,
}: Pick<Ruling, 'effect'> & { approvals?: number }): ReactNode {
  return (
    <Badge
      {...EFFECTS[effect]}
      label={EFFECTS[effect].label + (approvals > 1 ? `, ${approvals} people` : '')}
    />
  );
}

export function Rulings({ step: { before, after } }: { step: RulingStep }): ReactNode {
  return (
    <div className="grid grid-cols-2 divide-x box *:p-3">
      {Object.entries({ 'With what is in force': before, 'With this version': after }).map(
        ([title, ruling]) => (
          <Section key={title} minor level={3} title={title}>
            <div>
              <EffectBadge {...ruling} />
            </div>
            <Prose>{ruling.reason}</Prose>
            {ruling.rule && (
              <span className="truncate">
                <Id>{ruling.rule}</Id>
              </span>
            )}
          </Section>
        ),
      )}
    </div>
  );
}

export function Replay({ step: { replayed, changed } }: { step: ReplayStep }): ReactNode {
  if (replayed === 0)
    return <p className="text-muted">No agent has proposed a write yet, so there is none to replay.</p>;
  return (
    <Section
      minor
      level={3}
      title={`Of the last ${countOf(replayed, 'real write')}, ${changed.length || 'none'} would be decided differently`}
    >
      <ul className="box divide-y empty:hidden">
        {changed.map(({ id, case_id, summary, before, after }) => (
          <li key={id} className="space-y-1.5 px-3 py-2">
            <CaseReference id={case_id} title={summary} />
            <div className="flex flex-wrap items-center gap-1.5">
              <EffectBadge {...before} />
              <ArrowRight aria-label="becomes" className="size-3.5 text-muted" />
              <EffectBadge {...after} />
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
