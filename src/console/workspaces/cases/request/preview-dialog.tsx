import type { ReactNode } from 'react';
import type { Acceptance, ClientRequest } from '#generated/api.ts';
import { Conversation } from '#console/domain/requests/conversation.tsx';
import { REQUEST_STATUSES } from '#console/domain/requests/looks.ts';
import { Progress } from '#console/domain/requests/progress.tsx';
import { Summary } from '#console/domain/requests/summary.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Text } from '#console/ui/text.tsx';

interface PreviewDialogProps {
  request: ClientRequest;
  acceptance: Acceptance | null;
  onClose: () => void;
}

export function PreviewDialog({ request, acceptance, onClose }: PreviewDialogProps): ReactNode {
  const isSummaryShown = acceptance?.state === 'waiting' || acceptance?.state === 'accepted';
  return (
    <Dialog
      wide
      title="What the customer sees"
      description="This is all of it. Where you see a handle, they see what was written."
      onClose={onClose}
    >
      <div className="space-y-5 rounded-lg border bg-canvas p-5 text-base">
        <div className="space-y-1.5">
          <p className="text-lg font-semibold wrap-anywhere">
            <Text>{request.title}</Text>
          </p>
          <Badge {...REQUEST_STATUSES[request.status]} />
        </div>
        <Progress request={request} />
        {isSummaryShown && <Summary {...acceptance.summary} />}
        <Conversation entries={request.conversation} />
      </div>
    </Dialog>
  );
}
