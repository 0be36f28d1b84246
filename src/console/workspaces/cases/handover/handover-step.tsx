import { Link } from '@tanstack/react-router';
import { Forward } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { CaseReference } from '#console/domain/cases/byline.tsx';
import { lookOf, PROOF_LEVELS } from '#console/domain/handovers/looks.ts';
import { DoneMeans } from '#console/domain/handovers/packet-parts.tsx';
import { PaperLink } from '#console/domain/papers/paper-link.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { formatDuration } from '#console/ui/format-time.ts';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { labelOf } from '#core/text/words.ts';
import type { Handover, HandoverPacketCompletion } from '#generated/api.ts';
import type { CardOf } from '../cards/card-view.ts';

function Frame({ handover, children }: { handover: Handover; children: ReactNode }): ReactNode {
  return (
    <div className="box divide-y *:px-3 *:py-2.5">
      <p className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <Forward aria-hidden className="size-4 shrink-0 text-muted" />
        <span className="min-w-40 flex-1 font-medium">
          <Text>{handover.packet.request.what}</Text> <Id>{handover.id}</Id>
        </span>
        <Badge {...lookOf(handover)} />
      </p>
      {children}
    </div>
  );
}

function Request({ handover }: { handover: Handover }): ReactNode {
  const { request } = handover.packet;
  return (
    <Frame handover={handover}>
      <div className="space-y-2">
        <Prose>{request.why}</Prose>
        <DoneMeans request={request} />
      </div>
      {handover.state === 'requested' && (
        <p className="text-sm text-muted">
          It waits for {labelOf(request.to_module)} in{' '}
          <Link to="/inbox" search={{ item: handover.id }} className="link">
            the Inbox
          </Link>
          , and expires <Time at={request.expires_at} />.
        </p>
      )}
    </Frame>
  );
}

function Report({
  handover,
  completion,
}: {
  handover: Handover;
  completion: HandoverPacketCompletion;
}): ReactNode {
  return (
    <Frame handover={handover}>
      <div className="space-y-2">
        <Prose>{completion.summary}</Prose>
        <DoneMeans {...handover.packet} isRefuted={handover.sub_case_claim === 'refuted'} />
      </div>
      <div className="text-sm">
        <Facts>
          <Fact label="Proof, as reported">{PROOF_LEVELS[completion.proof_level]}</Fact>
          <Fact label="Changed">
            {completion.changes.length === 0 && 'No change was listed'}
            {completion.changes.map(({ text, write_ids }, index) => (
              <p key={index}>
                <Text>{text}</Text> <Id>{write_ids.join(', ')}</Id>
              </p>
            ))}
          </Fact>
          <Fact label="To undo">
            <Prose>{completion.revert_path}</Prose>
          </Fact>
        </Facts>
      </div>
    </Frame>
  );
}

function Step({
  card: { payload, case_id },
  handover,
}: {
  card: CardOf<'sub_case'>;
  handover: Handover;
}): ReactNode {
  const { response, completion } = handover.packet;
  if (payload.restored) return <Prose>{payload.reason ?? ''}</Prose>;
  if (payload.state === 'requested') return <Request handover={handover} />;
  if (payload.state === 'completed') {
    const { paper = handover.paper } = payload;
    if (completion && paper.hash === handover.paper.hash)
      return <Report handover={handover} completion={completion} />;
    return (
      <p className="text-muted">
        A reopening has since set this report aside. {payload.paper && <PaperLink {...paper} />}
      </p>
    );
  }
  if (payload.state !== 'accepted' || response?.decision !== 'accepted' || !handover.sub_case)
    return <Prose>{payload.reason ?? 'Nobody answered in time.'}</Prose>;
  const isSubCase = handover.sub_case.id === case_id;
  return (
    <p>
      {isSubCase ? 'This is work for ' : 'The work goes on in '}
      <CaseReference {...(isSubCase ? handover.case : handover.sub_case)} />, and should take about{' '}
      {formatDuration(response.predicted_minutes * 60)}.
    </p>
  );
}

export function HandoverStep({ card }: { card: CardOf<'sub_case'> }): ReactNode {
  const query = api.useQuery('get', '/handovers/{id}', {
    params: { path: { id: card.payload.handover_id } },
  });
  return <Loaded query={query}>{(handover) => <Step card={card} handover={handover} />}</Loaded>;
}
