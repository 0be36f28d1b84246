import { Forward } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf, spaced } from '#core/text/words.ts';
import type { Handover } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts, Section } from '#console/ui/page.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { Byline, CaseReference } from '../cases/byline.tsx';
import { HandoverAnswer } from './handover-answer.tsx';
import { lookOf } from './looks.ts';
import { DoneMeans, Inheritance } from './packet-parts.tsx';

function Outcome({ state, answered_by, sub_case, packet: { response } }: Handover): ReactNode {
  if (!answered_by || !response)
    return <Notice title={state === 'expired' ? 'This expired unanswered' : 'This was withdrawn'} />;
  if (state === 'withdrawn')
    return <Notice title={`${answered_by.name} accepted this, and it was later withdrawn`} />;
  const title = (
    <>
      {answered_by.name} {response.decision} this <Time at={response.at} />
    </>
  );
  return (
    <Notice tone={sub_case ? 'ok' : 'neutral'} title={title}>
      {sub_case && <CaseReference {...sub_case} />}
      {response.decision === 'rejected' && <Prose>{response.reason}</Prose>}
    </Notice>
  );
}

export function HandoverReview({ id, onDecided }: Required<ItemProps>): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/handovers/{id}', { params: { path: { id } } })}>
      {(handover) => {
        const { request } = handover.packet;
        const isOpen = handover.state === 'requested';
        const route = `${labelOf(request.from_module)} to ${labelOf(request.to_module)}`;
        return (
          <Review
            item={{ id, hash: handover.artefact_hash, isSettled: !isOpen }}
            eyebrow={
              <>
                <Id>{id}</Id>
                <Badge tone="accent" icon={Forward} label={route} />
                <Badge {...lookOf(handover)} />
              </>
            }
            title={request.what}
            byline={
              <Byline
                by={handover.requested_by}
                verb="asked"
                at={handover.requested_at}
                onCase={handover.case}
              />
            }
            footer={
              isOpen ? (
                <HandoverAnswer key={id} handover={handover} onDecided={onDecided} />
              ) : (
                <Outcome {...handover} />
              )
            }
          >
            <Section minor level={3} title="Why">
              <Prose className="text-base">{request.why}</Prose>
            </Section>
            <Section minor level={3} title="Done means">
              <div className="text-base">
                <DoneMeans {...handover.packet} isRefuted={handover.sub_case_claim === 'refuted'} />
              </div>
            </Section>
            <Section minor level={3} title="The sub-case inherits">
              <Inheritance {...request.inherits} />
            </Section>
            <Section minor level={3} title="Terms">
              <Facts>
                <Fact label="Sub-case">
                  {labelOf(request.to_module)}, {spaced(request.kind)}. Whoever accepts owns it.
                </Fact>
                <Fact label="Closure">Stays with {request.case_id}</Fact>
                {isOpen && (
                  <Fact label="Expires">
                    <Time at={request.expires_at} />
                  </Fact>
                )}
              </Facts>
            </Section>
          </Review>
        );
      }}
    </Loaded>
  );
}
