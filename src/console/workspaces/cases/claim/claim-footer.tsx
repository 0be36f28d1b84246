import { useMutation } from '@tanstack/react-query';
import { Download, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Claim } from '#generated/api.ts';
import { http } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { download } from '#console/ui/download.ts';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Time } from '#console/ui/time.tsx';
import { requirementOf } from './words.ts';

export function ClaimFooter({
  claim: { id, state, verdict, policy, superseded_by },
}: {
  claim: Claim;
}): ReactNode {
  const params = { path: { id } };
  const check = useCommand('/claims/{id}/check');
  const missingRole = useMissingRole('checkClaim');
  const exporting = useMutation({
    mutationFn: async () =>
      download(
        `${id}.json`,
        JSON.stringify((await http.GET('/claims/{id}/export', { params })).data, null, 2),
      ),
  });
  return (
    <div className="space-y-2 bg-sunken px-4 py-2.5">
      <ErrorNotice error={check.error ?? exporting.error} />
      <div className="flex flex-wrap items-center gap-2">
        <p className="min-w-48 flex-1 text-xs text-muted">
          {verdict && (
            <>
              Checked <Time at={verdict.decided_at} />.{' '}
            </>
          )}
          {requirementOf(policy)}
        </p>
        {!superseded_by && (
          <Button
            size="sm"
            icon={RefreshCw}
            isPending={check.isPending}
            disabledReason={missingRole}
            onClick={() => void check.run({ params, body: {} })}
          >
            Check again
          </Button>
        )}
        <Button
          size="sm"
          icon={Download}
          isPending={exporting.isPending}
          disabledReason={verdict && state !== 'checking' ? undefined : 'There is no verdict to export.'}
          onClick={() => exporting.mutate()}
        >
          Export
        </Button>
      </div>
    </div>
  );
}
