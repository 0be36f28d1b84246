import { Link } from '@tanstack/react-router';
import { ChevronRight, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { GATE_STATES, gateLook } from '#console/domain/gates/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import type { GateState } from '#generated/api.ts';
import type { CardOf, CardViews } from './card-view.ts';

const VERBS: Record<GateState, string> = {
  open: 'gave one of the approvals for',
  approved: 'approved',
  rejected: 'rejected',
  changes_requested: 'asked for changes to',
  superseded: 'superseded',
  expired: 'recorded the expiry of',
};

function GateBody({ card: { payload } }: { card: CardOf<'gate'> }): ReactNode {
  const id = payload.gate_id;
  const gate = api.useQuery('get', '/gates/{id}', { params: { path: { id } } }).data;
  return (
    <Link
      to="/gates/$id"
      params={{ id }}
      className="box flex items-center gap-2.5 px-3 py-2.5 hover:bg-sunken"
    >
      <Stamp aria-hidden className="size-4 shrink-0 text-muted" />
      <span className="min-w-0 flex-1 font-medium">
        <Text>{payload.title}</Text> <Id>{id}</Id>
      </span>
      {gate && <Badge {...gateLook(gate)} />}
      <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
    </Link>
  );
}

const SaveRejection = lazyComponent(() => import('../turns/save-eval-case.tsx'), 'SaveRejection');

function DecisionBody({ card }: { card: CardOf<'decision'> }): ReactNode {
  const { payload } = card;
  return (
    <>
      <p className="flex items-center gap-2">
        <Badge
          {...(payload.state === 'open'
            ? GATE_STATES.approved
            : gateLook({ state: payload.state, end_reason: payload.reason ?? null }))}
        />
        <Link
          to="/gates/$id"
          params={{ id: payload.gate_id }}
          className="truncate text-sm/6 text-muted hover:underline"
        >
          <Text>{payload.title}</Text>
        </Link>
      </p>
      {payload.reason && <Prose>{payload.reason}</Prose>}
      {payload.state === 'rejected' && <SaveRejection card={card} />}
    </>
  );
}

export const gateCards = {
  gate: {
    filter: 'Gates and decisions',
    verb: ({ payload }) => (payload.supersedes ? `revised ${payload.supersedes}` : 'opened a gate'),
    Body: GateBody,
  },
  decision: {
    filter: 'Gates and decisions',
    verb: ({ payload }) =>
      `${payload.state === 'expired' && payload.reason ? 'withdrew' : VERBS[payload.state]} ${payload.gate_id}${payload.stands_in_for ? `, standing in for ${payload.stands_in_for.name}` : ''}`,
    Body: DecisionBody,
  },
  comment: {
    filter: 'Gates and decisions',
    verb: ({ payload }) => `${payload.asks ? 'asked a question at' : 'commented on'} ${payload.gate_id}`,
    Body: ({ card: { payload } }) => <Prose>{payload.text}</Prose>,
  },
} satisfies CardViews;
