import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { listOf } from '#core/text/words.ts';
import type { HandoverPacket, HandoverPacketPaper, HandoverPacketRequest } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Checklist } from '#console/ui/checklist.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';

/** What the requester needs and, once the sub-case has reported, how each point fared. A refuted claim ticks nothing. */
export function DoneMeans({
  request,
  completion,
  isRefuted,
}: HandoverPacket & { isRefuted?: boolean }): ReactNode {
  const items = request.done_means.map(({ id, text }) => {
    const answer = completion?.done_means.find((each) => each.id === id);
    return {
      state: answer?.met ? (isRefuted ? undefined : ('done' as const)) : answer && ('failed' as const),
      text: (
        <>
          <Text>{text}</Text>
          {answer?.evidence && (
            <span className="block text-sm text-muted">
              <Text>{answer.evidence}</Text>
            </span>
          )}
        </>
      ),
    };
  });
  return <Checklist items={items} />;
}

function InheritedPaper({ paper_id: id, hash }: HandoverPacketPaper): ReactNode {
  const paper = api.useQuery('get', '/papers/{id}', { params: { path: { id }, query: { hash } } }).data;
  return (
    <Link to="/papers/$id" params={{ id }} search={{ hash }} className="link block w-fit py-0.5">
      <Text>{paper ? `${paper.title}, version ${paper.version}` : id}</Text>
    </Link>
  );
}

export function Inheritance({ papers, grants, handle_map }: HandoverPacketRequest['inherits']): ReactNode {
  const connectors = [...new Set(grants.map(({ connector }) => connector))];
  return (
    <Facts>
      <Fact label="Papers">
        {papers.length === 0
          ? 'None'
          : papers.map((paper) => <InheritedPaper key={paper.paper_id} {...paper} />)}
      </Fact>
      <Fact label="Access">
        {connectors.length === 0
          ? 'None'
          : `Reading ${listOf(connectors, 'and')}, until it reports back. No writing.`}
      </Fact>
      <Fact label="Handles">The same as in {handle_map}</Fact>
    </Facts>
  );
}
