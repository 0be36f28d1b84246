import type { ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { ValueDiff } from '#console/ui/diff.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import type { ConnectorTool } from '#generated/api.ts';

export function ChangedTool({
  id,
  tool: { definition, definition_hash, accepted },
}: {
  id: string;
  tool: ConnectorTool;
}): ReactNode {
  const accept = useCommand('/control/connectors/{id}/accept-tool');
  const body = { tool: definition.name, definition_hash };
  return (
    <section aria-label={`Change to ${definition.name}`} className="space-y-2">
      <Notice
        tone="warn"
        title={<Text>{`The definition of ${definition.name} has changed`}</Text>}
        action={
          <Button
            size="sm"
            isPending={accept.isPending}
            disabledReason={useMissingRole('acceptTool')}
            onClick={() => void accept.run({ params: { path: { id } }, body })}
          >
            Accept the change
          </Button>
        }
      >
        Until it is accepted, each call of it goes to a gate, even a read.
      </Notice>
      <ErrorNotice error={accept.error} />
      <ValueDiff before={accepted} after={definition} />
    </section>
  );
}
