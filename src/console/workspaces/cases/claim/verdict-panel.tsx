import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { CLAIM_STATES } from '#console/domain/claims/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { hasEnded } from '#core/cases/case-rules.ts';
import { CHOSEN_BY } from '#core/claims/chosen-by.ts';
import type { CaseProps } from '../case-props.ts';
import { requirementOf } from './words.ts';

const CLOSING = {
  allowed: 'The case can be closed.',
  warned: 'The case can be closed, with a warning.',
  blocked: 'The case cannot be closed yet.',
};

export function VerdictPanel({ theCase: { id, state } }: CaseProps): ReactNode {
  const { data, error } = api.useQuery('get', '/cases/{id}/verdict', { params: { path: { id } } });
  if (!data)
    return (
      error && (
        <Section minor title="Verdict">
          <ErrorNotice error={error} />
        </Section>
      )
    );
  const { claim, policy, closing } = data;
  if (!claim && closing === 'allowed') return null;
  return (
    <Section minor title="Verdict">
      <div role="status" className="flex items-center justify-between gap-2">
        <Badge {...(claim ? CLAIM_STATES[claim.state] : { label: 'No claim yet' })} />
        {claim && (
          <Link
            to="/cases/$id"
            params={{ id }}
            search={{ card: String(claim.seq_no) }}
            className="link py-0.5"
          >
            See claim {claim.id}
          </Link>
        )}
      </div>
      {claim?.chosen_by && claim.chosen_by !== 'agent' && (
        <p className="text-muted first-letter:uppercase">{CHOSEN_BY[claim.chosen_by]}.</p>
      )}
      {claim?.remarks.map(({ message }, index) => (
        <p key={index} className="wrap-anywhere text-warn">
          <Text>{message}</Text>
        </p>
      ))}
      {!hasEnded(state) && (
        <p className="text-muted">
          {CLOSING[closing]} {(!claim || claim.state === 'unverified') && requirementOf(policy)}
        </p>
      )}
    </Section>
  );
}
