import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { WriteReview } from '#console/domain/writes/write-review.tsx';
import { Page } from '#console/ui/page.tsx';

const route = getRouteApi('/_staff/gates/writes/$id');

export function WritePage(): ReactNode {
  const { id } = route.useParams();
  return (
    <Page title={id} parent={{ label: 'Write log', to: '/gates/writes' }}>
      <WriteReview id={id} />
    </Page>
  );
}
