import { ClipboardCheck, Eye } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { REQUEST_STATUSES_FOR_STAFF } from '#console/domain/requests/looks.ts';
import { useCaseRequest } from '#console/domain/requests/use-case-request.ts';
import { Status } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { Section } from '#console/ui/page.tsx';
import { Id } from '#console/ui/text.tsx';
import type { CaseProps } from '../case-props.ts';

const PreviewDialog = lazyOverlay(() => import('./preview-dialog.tsx'), 'PreviewDialog');
const AskDialog = lazyOverlay(() => import('./ask-dialog.tsx'), 'AskDialog');

export function RequestPanel({ theCase }: CaseProps): ReactNode {
  const { request, acceptance = null, checks } = useCaseRequest(theCase.id).data ?? {};
  const missingRole = useMissingRole('askForAcceptance');
  const [dialog, setDialog] = useState<'preview' | 'ask'>();
  const close = (): void => setDialog(undefined);
  if (!request || !checks) return null;
  return (
    <Section minor title="Customer’s request" actions={<Id>{request.id}</Id>}>
      <Status {...REQUEST_STATUSES_FOR_STAFF[request.status]} />
      <div className="mt-1 flex flex-wrap gap-2">
        <Button size="sm" icon={Eye} onClick={() => setDialog('preview')}>
          Their view
        </Button>
        {request.status !== 'accepted' && request.status !== 'cancelled' && (
          <Button
            size="sm"
            icon={ClipboardCheck}
            disabledReason={missingRole}
            onClick={() => setDialog('ask')}
          >
            {request.status === 'needs_acceptance' ? 'Rewrite summary…' : 'Ask to accept…'}
          </Button>
        )}
      </div>
      {dialog === 'preview' && <PreviewDialog request={request} acceptance={acceptance} onClose={close} />}
      {dialog === 'ask' && <AskDialog theCase={theCase} checks={checks} onClose={close} />}
    </Section>
  );
}
