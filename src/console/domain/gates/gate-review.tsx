import { Clock, MessageCircleQuestionMark, Users } from 'lucide-react';
import { Suspense, useMemo, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Hash } from '#console/ui/hash.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded, Loading } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { RawJson } from '#console/ui/value.tsx';
import { hashJson } from '#core/json/hash.ts';
import type { Gate } from '#generated/api.ts';
import { Byline } from '../cases/byline.tsx';
import { Discussion } from './discussion.tsx';
import { GateDecision } from './gate-decision.tsx';
import { approvalsLabel, GateStanding, RevisionDiff } from './gate-history.tsx';
import { viewOf } from './gate-kinds.ts';
import { gateLook } from './looks.ts';
import { RiskBadge } from './risk-badge.tsx';
import { TeamTurns } from './team-turn.tsx';

function Eyebrow({ gate }: { gate: Gate }): ReactNode {
  return (
    <>
      <Id>{gate.id}</Id>
      {gate.state !== 'open' && <Badge {...gateLook(gate)} />}
      <RiskBadge gate={gate} />
      {gate.approvals_required > 1 && <Badge icon={Users} label={approvalsLabel(gate)} />}
      {gate.questions && <Badge tone="warn" icon={MessageCircleQuestionMark} label="Open question" />}
      {gate.state === 'open' && (
        <span className="inline-flex items-center gap-1 text-xs text-muted sm:ml-auto">
          <Clock aria-hidden className="size-3" /> Expires <Time at={gate.expires_at} />
        </span>
      )}
    </>
  );
}

function LoadedGate({
  gate,
  readAgain,
  onDecided,
}: Omit<ItemProps, 'id'> & { gate: Gate; readAgain: () => void }): ReactNode {
  const hash = useMemo(() => hashJson(gate.packet), [gate.packet]);
  const { Packet, Outcome, ownsFirstScreen } = viewOf(gate.kind);
  return (
    <Review
      item={{ id: gate.id, hash, isSettled: gate.state !== 'open' }}
      compact={ownsFirstScreen}
      eyebrow={<Eyebrow gate={gate} />}
      title={gate.packet.title}
      byline={<Byline by={gate.requested_by} verb="asked" at={gate.opened_at} onCase={gate.case} />}
      footer={<GateDecision gate={gate} hash={hash} onDecided={onDecided} />}
    >
      {hash !== gate.artefact_hash && (
        <Notice
          tone="bad"
          title="This is not what the server holds"
          action={
            <Button size="sm" onClick={readAgain}>
              Read it again
            </Button>
          }
        >
          The fingerprint (hash) of what reached this browser is <Hash value={hash} />, and the server says{' '}
          <Hash value={gate.artefact_hash} />. It was altered on its way here. Do not rely on it, and tell an
          administrator.
        </Notice>
      )}
      <TeamTurns gate={gate} />
      {gate.state === 'open' && <GateStanding gate={gate} />}
      {Outcome && <Outcome gate={gate} />}
      {gate.supersedes && !ownsFirstScreen && <RevisionDiff gate={gate} earlierId={gate.supersedes} />}
      <Packet gate={gate} />
      <Discussion gate={gate} />
      <RawJson value={gate.packet} />
    </Review>
  );
}

/** A gate to read and decide. The Inbox and the gate's own page both show this. */
export function GateReview({ id, onDecided }: ItemProps): ReactNode {
  const query = api.useQuery('get', '/gates/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>
      {(gate) => (
        <Suspense fallback={<Loading />}>
          <LoadedGate key={id} gate={gate} readAgain={() => void query.refetch()} onDecided={onDecided} />
        </Suspense>
      )}
    </Loaded>
  );
}
