import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ProposalReview } from '#console/domain/knowledge/proposal-review.tsx';

export function ProposalPage(): ReactNode {
  return <ProposalReview id={useParams({ from: '/_staff/knowledge/proposals/$id' }).id} />;
}
