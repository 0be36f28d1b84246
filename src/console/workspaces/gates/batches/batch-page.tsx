import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { BatchReview } from '#console/domain/writes/batch-review.tsx';
import { Page } from '#console/ui/page.tsx';

const route = getRouteApi('/_staff/gates/batches/$id');

export function BatchPage(): ReactNode {
  const { id } = route.useParams();
  return (
    <Page title={id} parent={{ label: 'Batches', to: '/gates/batches' }}>
      <BatchReview id={id} />
    </Page>
  );
}
