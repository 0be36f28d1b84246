import { CornerUpLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isUnderWay } from '#core/cases/handover-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type { Handover } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { CaseReference } from '#console/domain/cases/byline.tsx';
import { lookOf } from '#console/domain/handovers/looks.ts';
import { DoneMeans } from '#console/domain/handovers/packet-parts.tsx';
import { Status } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';

const ReportDialog = lazyOverlay(() => import('./report-dialog.tsx'), 'ReportDialog');
const WithdrawDialog = lazyOverlay(() => import('./withdraw-dialog.tsx'), 'WithdrawDialog');

function Standing({ handover, place }: { handover: Handover; place: string }): ReactNode {
  return (
    <p className="flex flex-wrap justify-between gap-x-2 text-xs text-muted">
      <Status {...lookOf(handover)} /> {place}
    </p>
  );
}

function Origin({ handover }: { handover: Handover }): ReactNode {
  const [isReporting, setReporting] = useState(false);
  const missingRole = useMissingRole('completeHandover');
  const { case: from, packet, state } = handover;
  return (
    <Section minor title="Handed over from">
      <div className="space-y-0.5">
        <CaseReference {...from} />
        <Standing handover={handover} place={`${labelOf(from.module)} · ${from.id}`} />
      </div>
      <DoneMeans {...packet} isRefuted={handover.sub_case_claim === 'refuted'} />
      {state === 'accepted' && (
        <Button
          icon={CornerUpLeft}
          className="mt-1.5"
          disabledReason={missingRole}
          onClick={() => setReporting(true)}
        >
          Report back…
        </Button>
      )}
      {isReporting && <ReportDialog handover={handover} onClose={() => setReporting(false)} />}
    </Section>
  );
}

function SubCase({ handover }: { handover: Handover }): ReactNode {
  const [isWithdrawing, setWithdrawing] = useState(false);
  const missingRole = useMissingRole('withdrawHandover');
  const { id, sub_case, packet, state } = handover;
  return (
    <li className="space-y-1">
      <p>{sub_case ? <CaseReference {...sub_case} /> : <Text>{packet.request.what}</Text>}</p>
      <Standing handover={handover} place={`${labelOf(packet.request.to_module)} · ${sub_case?.id ?? id}`} />
      {isUnderWay(state) && (
        <Button size="sm" className="mt-1" disabledReason={missingRole} onClick={() => setWithdrawing(true)}>
          Withdraw…
        </Button>
      )}
      {isWithdrawing && <WithdrawDialog handover={handover} onClose={() => setWithdrawing(false)} />}
    </li>
  );
}

export function HandoverSections({
  caseId,
  handovers,
}: {
  caseId: string;
  handovers: Handover[];
}): ReactNode {
  const origin = handovers.find(({ sub_case }) => sub_case?.id === caseId);
  const asked = handovers.filter((handover) => handover !== origin);
  return (
    <>
      {origin && <Origin handover={origin} />}
      {asked.length > 0 && (
        <Section minor title="Sub-cases">
          <ul className="space-y-3">
            {asked.map((handover) => (
              <SubCase key={handover.id} handover={handover} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
