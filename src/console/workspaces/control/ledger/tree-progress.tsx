import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import { api } from '#console/api/client.ts';
import { Notice } from '#console/ui/notice.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';

const POLL_MS = 1000;

/** Shown only after an upgrade, while a large ledger gains its tree. */
export function TreeProgress(): ReactNode {
  const { data } = api.useQuery(
    'get',
    '/control/ledger/tree',
    {},
    { refetchInterval: ({ state }) => state.data?.ready === false && POLL_MS },
  );
  if (!data || data.ready) return null;
  return (
    <Notice quiet title="The ledger’s tree is being built">
      <p className="mb-2">
        It has {data.built.toLocaleString('en-GB')} of {countOf(data.records, 'record')}. Proofs wait for it,
        and all other work goes on. After a restart it carries on from here.
      </p>
      <ProgressBar label="Records in the tree" value={data.built} max={data.records} />
    </Notice>
  );
}
