import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { KnowledgeProposal } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Loaded } from '#console/ui/states.tsx';
import { ProposalForm } from './proposal-form.tsx';

const route = getRouteApi('/_staff/knowledge/propose');

function OnEntry({ id, replaced }: { id: string; replaced?: KnowledgeProposal }): ReactNode {
  const query = api.useQuery('get', '/knowledge/entries/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>
      {(entry) => <ProposalForm key={replaced?.id ?? id} entry={entry} replaced={replaced} />}
    </Loaded>
  );
}

/** A new entry whose title has been taken becomes a change to the entry that took it. */
function InPlaceOf({ id }: { id: string }): ReactNode {
  const query = api.useQuery('get', '/knowledge/proposals/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>
      {(replaced) => {
        const entryId = replaced.entry_id ?? replaced.conflict?.id;
        return entryId ? (
          <OnEntry id={entryId} replaced={replaced} />
        ) : (
          <ProposalForm key={id} replaced={replaced} />
        );
      }}
    </Loaded>
  );
}

export function ProposePage(): ReactNode {
  const { entry, replace, domain } = route.useSearch();
  if (replace) return <InPlaceOf id={replace} />;
  return entry ? <OnEntry id={entry} /> : <ProposalForm domain={domain} />;
}
