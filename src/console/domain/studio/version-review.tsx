import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Artefact } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { RawJson } from '#console/ui/value.tsx';
import { Byline } from '../cases/byline.tsx';
import { DraftDecision, draftOnShow } from './draft-decision.tsx';
import { DraftEvidence } from './draft-evidence.tsx';
import { KIND_LOOKS, STAGES } from './looks.ts';
import { EventLine } from './version-event.tsx';

function LoadedReview({
  artefact,
  onDecided,
}: { artefact: Artefact } & Pick<ItemProps, 'onDecided'>): ReactNode {
  const { id, kind, title, draft } = artefact;
  const edit = draft?.history.findLast(({ action }) => action === 'edited');
  const latest = draft?.history.at(-1);
  return (
    <Review
      item={draftOnShow(artefact, 'waiting')}
      eyebrow={
        <>
          <Id>{id}</Id>
          <Badge {...KIND_LOOKS[kind]} />
          {draft && <Badge {...STAGES[draft.stage]} />}
          <Link to="/studio/$id" params={{ id }} className="ml-auto link">
            Open in Studio
          </Link>
        </>
      }
      title={draft ? `${title}, version ${draft.version}` : title}
      byline={edit && <Byline by={edit.by} verb="edited it" at={edit.at} />}
      footer={
        draft?.stage === 'waiting' ? (
          <DraftDecision artefact={artefact} draft={draft} onDecided={onDecided} />
        ) : (
          <Notice title="This no longer waits for approval">
            {latest ? <EventLine event={latest} /> : 'The draft has been published or discarded.'}
          </Notice>
        )
      }
    >
      {draft && <DraftEvidence artefact={artefact} draft={draft} />}
      {draft && <RawJson label="The whole draft" value={draft.content} />}
    </Review>
  );
}

export function VersionReview({ id, onDecided }: ItemProps): ReactNode {
  const query = api.useQuery('get', '/studio/artefacts/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>
      {(artefact) => <LoadedReview key={id} artefact={artefact} onDecided={onDecided} />}
    </Loaded>
  );
}
