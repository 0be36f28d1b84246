import { useMemo, type ReactNode } from 'react';
import { hashPacket } from '#core/writes/packet.ts';
import type { Write } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { Fact } from '#console/ui/page.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { RawJson } from '#console/ui/value.tsx';
import { Byline } from '../cases/byline.tsx';
import { GateReference } from '../gates/gate-history.tsx';
import { writeLook } from './looks.ts';
import { PacketDetails } from './packet-details.tsx';
import { ProposedWrite } from './proposed-write.tsx';
import { Reference } from './references.tsx';
import { Resolution } from './resolution.tsx';
import { WriteOutcome } from './write-outcome.tsx';

function Authority({ write: { permission, gate_id, batch_id, shape_id } }: { write: Write }): ReactNode {
  const { rule, reason } = permission;
  return (
    <>
      <Fact label="Permission">
        <Text>{rule ? `${reason} (${rule.policy}/${rule.id})` : reason}</Text>
      </Fact>
      {gate_id && (
        <Fact label="Gate">
          <GateReference id={gate_id} />
        </Fact>
      )}
      {batch_id && (
        <Fact label="Batch">
          <Reference to="batch" id={batch_id} />
        </Fact>
      )}
      {shape_id && (
        <Fact label="Approved template">
          <Reference to="shape" id={shape_id} />
        </Fact>
      )}
    </>
  );
}

function LoadedWrite({ write, onDecided }: Omit<ItemProps, 'id'> & { write: Write }): ReactNode {
  const hash = useMemo(() => hashPacket(write.packet), [write.packet]);
  return (
    <Review
      compact
      item={{ id: write.id, hash, isSettled: write.state !== 'unknown' }}
      eyebrow={
        <>
          <Id>{write.id}</Id>
          <Badge {...writeLook(write)} />
        </>
      }
      title={write.packet.title}
      byline={
        <Byline by={write.proposed_by} verb="proposed this" at={write.proposed_at} onCase={write.case} />
      }
      footer={
        <>
          {write.state === 'unknown' && <Resolution write={write} hash={hash} onDecided={onDecided} />}
          <div className="text-xs">
            <HashCheck computed={hash} stated={write.packet_hash} />
          </div>
        </>
      }
    >
      <WriteOutcome write={write} />
      <ProposedWrite
        id={write.id}
        caseId={write.case_id}
        packet={write.packet}
        hash={hash}
        proposer={write.proposed_by.name}
      />
      <PacketDetails packet={write.packet} checks={write.checks}>
        <Authority write={write} />
      </PacketDetails>
      <RawJson value={write.packet} />
    </Review>
  );
}

/** One entry of the write log. The Inbox shows it when its outcome is unknown. */
export function WriteReview({ id, onDecided }: ItemProps): ReactNode {
  const query = api.useQuery('get', '/writes/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>{(write) => <LoadedWrite key={id} write={write} onDecided={onDecided} />}</Loaded>
  );
}
