import { useInfiniteQuery } from '@tanstack/react-query';
import { CircleCheck, CircleX, Clock, RotateCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { WebhookDelivery } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Status, type Look } from '#console/ui/badge.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Form } from '#console/ui/form.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Id, spellInvisible } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { useSteadyRows } from '#console/ui/use-steady-rows.ts';
import { CodeBlock } from '#console/ui/value.tsx';
import { EVENT_LABELS } from './events.ts';

/** Attempts are not in the ledger, so no event announces them. */
const POLL_MS = 2000;

function lookOf({ state, attempts }: WebhookDelivery): Look {
  if (state === 'delivered') return { label: 'Delivered', icon: CircleCheck, tone: 'ok' };
  if (state === 'failed') return { label: 'Failed', icon: CircleX, tone: 'bad' };
  return attempts === 0
    ? { label: 'Sending', icon: Clock }
    : { label: 'Retrying', icon: RotateCw, tone: 'warn' };
}

const nameOf = ({ event }: WebhookDelivery): string => (event === 'test' ? 'Test' : EVENT_LABELS[event]);

function DeliveryDialog({
  delivery,
  onClose,
}: {
  delivery: WebhookDelivery;
  onClose: () => void;
}): ReactNode {
  const { id, state, outcome, due_at, body } = delivery;
  const retry = useCommand('/control/webhook-deliveries/{id}/retry');
  const missingRole = useMissingRole('retryWebhookDelivery');
  return (
    <Dialog title={`Delivery: ${nameOf(delivery)}`} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <Facts>
          <Fact label="State">
            <Status {...lookOf(delivery)} />
          </Fact>
          {outcome && <Fact label="Last answer">{outcome}</Fact>}
          {due_at && (
            <Fact label="Next attempt">
              <Time at={due_at} />
            </Fact>
          )}
          <Fact label="Id">
            <Id>{id}</Id>
          </Fact>
        </Facts>
        <CodeBlock>{spellInvisible(JSON.stringify(JSON.parse(body), null, 2))}</CodeBlock>
        {state === 'failed' && (
          <Form
            command={retry}
            submitLabel="Send it again"
            disabledReason={missingRole}
            onSubmit={() => retry.run({ params: { path: { id } } })}
          />
        )}
      </div>
    </Dialog>
  );
}

export function Deliveries({ webhookId }: { webhookId: string }): ReactNode {
  const list = useInfiniteQuery({
    ...pagedList('/control/webhooks/{id}/deliveries', { path: { id: webhookId }, query: { limit: 8 } }),
    refetchInterval: POLL_MS,
  });
  const live = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const { rows, pointerProps } = useSteadyRows(live, ({ id }) => id, webhookId);
  const [openId, setOpenId] = useState<string>();
  const open = live.find(({ id }) => id === openId);

  const columns: Column<WebhookDelivery>[] = [
    {
      header: 'Event',
      className: 'w-1/4',
      cell: (row) => (
        <button
          type="button"
          data-row-link
          onClick={() => setOpenId(row.id)}
          className="text-left font-medium"
        >
          {nameOf(row)}
        </button>
      ),
    },
    { header: 'State', className: 'w-32', cell: (row) => <Status {...lookOf(row)} /> },
    { header: 'Last answer', className: 'text-muted', cell: ({ outcome }) => outcome },
    { header: 'Attempts', className: 'w-24 text-right', cell: ({ attempts }) => attempts },
    {
      header: 'Queued',
      className: 'w-36 text-right text-muted',
      cell: ({ created_at }) => <Time inRow at={created_at} />,
    },
  ];
  return (
    <Loaded query={list}>
      {() =>
        rows.length === 0 ? (
          <p className="box p-4 text-center text-muted">Nothing has been sent in the last 30 days.</p>
        ) : (
          <>
            <div {...pointerProps}>
              <Table label="Recent deliveries" columns={columns} rows={rows} rowKey={({ id }) => id} />
              <ShowMore list={list} />
            </div>
            {open && <DeliveryDialog delivery={open} onClose={() => setOpenId(undefined)} />}
          </>
        )
      }
    </Loaded>
  );
}
