import { Pause, Pencil, Plus, Send, Trash2, Webhook as WebhookIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Webhook } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { AddWebhook } from './add-webhook.tsx';
import { EditWebhook, RemoveWebhook } from './change-webhook.tsx';
import { Deliveries } from './deliveries.tsx';
import { EVENT_LABELS } from './events.ts';

function WebhookSection({ webhook }: { webhook: Webhook }): ReactNode {
  const { id, name, origin, format, events, paused, secret_variable } = webhook;
  const test = useCommand('/control/webhooks/{id}/test');
  const button = { size: 'sm', disabledReason: useMissingRole('changeWebhook') } as const;
  const signing = secret_variable ? `, signed with ${secret_variable}` : '';
  return (
    <Section
      title={
        <span className="flex items-center gap-2">
          <Text>{name}</Text>
          {paused && <Badge label="Paused" icon={Pause} tone="warn" />}
        </span>
      }
      description={`${format === 'slack' ? 'Slack messages' : 'JSON'} to ${origin}${signing}`}
      actions={
        <>
          <Button
            {...button}
            icon={Send}
            isPending={test.isPending}
            onClick={() => void test.run({ params: { path: { id } } })}
          >
            Send a test
          </Button>
          <DialogButton
            {...button}
            icon={Pencil}
            dialog={(close) => <EditWebhook webhook={webhook} onClose={close} />}
          >
            Edit
          </DialogButton>
          <DialogButton
            {...button}
            icon={Trash2}
            dialog={(close) => <RemoveWebhook webhook={webhook} onClose={close} />}
          >
            Remove
          </DialogButton>
        </>
      }
    >
      <ErrorNotice error={test.error} />
      <div className="flex flex-wrap gap-1">
        {events.map((event) => (
          <Badge key={event} label={EVENT_LABELS[event]} />
        ))}
      </div>
      <Deliveries webhookId={id} />
    </Section>
  );
}

export function WebhooksPage(): ReactNode {
  const add = (
    <DialogButton
      variant="primary"
      icon={Plus}
      disabledReason={useMissingRole('addWebhook')}
      dialog={(close) => <AddWebhook onClose={close} />}
    >
      Add a webhook
    </DialogButton>
  );
  return (
    <Page title="Control" actions={add} subheader={<RouteTabs of="Control" />}>
      <Loaded query={api.useQuery('get', '/control/webhooks')}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={WebhookIcon} title="No webhooks yet">
              A webhook tells Slack, or a service of your own, when a gate opens or something else needs a
              person.
            </Empty>
          ) : (
            <PageBody>
              {items.map((webhook) => (
                <WebhookSection key={webhook.id} webhook={webhook} />
              ))}
            </PageBody>
          )
        }
      </Loaded>
    </Page>
  );
}
