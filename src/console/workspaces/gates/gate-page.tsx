import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { GateReview } from '#console/domain/gates/gate-review.tsx';
import { Page } from '#console/ui/page.tsx';

const route = getRouteApi('/_staff/gates/$id');

export function GatePage(): ReactNode {
  const { id } = route.useParams();
  return (
    <Page title={id} parent={{ label: 'Gates', to: '/gates' }}>
      <GateReview id={id} />
    </Page>
  );
}
