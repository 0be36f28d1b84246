import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { EffectSummary } from '#console/domain/writes/effect-summary.tsx';
import { WRITE_STATES } from '#console/domain/writes/looks.ts';
import { RevertButton } from '#console/domain/writes/revert-button.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import { effectOf } from '#core/writes/effect.ts';
import type { CardOf } from './card-view.ts';

export function WriteCardBody({ card: { payload } }: { card: CardOf<'write'> }): ReactNode {
  const { write_id: id, title, outcome, reason } = payload;
  const query = api.useQuery('get', '/writes/{id}', { params: { path: { id } } });
  const write = query.data;
  const state = outcome ?? write?.state;
  return (
    <div className="space-y-2">
      <div className="flex min-h-7 items-center gap-2">
        <Link to="/gates/writes/$id" params={{ id }} className="min-w-0 flex-1 font-medium hover:underline">
          <Text>{title}</Text> <Id>{id}</Id>
        </Link>
        {outcome === 'committed' && write?.state === 'committed' && write.form !== 'E' && (
          <RevertButton write={write} />
        )}
        {state && <Badge {...WRITE_STATES[state]} />}
      </div>
      {reason && <Prose>{reason}</Prose>}
      {!outcome && (
        <Loaded query={query}>
          {({ packet }) => <EffectSummary effect={effectOf(packet)} steps={packet.steps} />}
        </Loaded>
      )}
    </div>
  );
}
