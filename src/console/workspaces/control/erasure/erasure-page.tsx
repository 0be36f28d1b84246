import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { pagedList } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { ERASURE_STATES, ErasureFacts, erasureTitle } from '#console/domain/control/erasure-facts.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import type { Erasure } from '#generated/api.ts';
import { ErasureDialog } from './erasure-dialog.tsx';

function ErasureCard({ erasure }: { erasure: Erasure }): ReactNode {
  const { id, row_version, state, requested_by } = erasure;
  const withdraw = useCommand('/control/erasures/{id}/withdraw');
  const missingRole = useMissingRole('withdrawErasure');
  const me = useMe();
  const mayDecide = state === 'waiting' && me.roles.includes('approver') && me.id !== requested_by.id;
  return (
    <section aria-label={id} className="box space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="text-base font-semibold">{erasureTitle(erasure)}</h3>
        <Id>{id}</Id>
        <span role="status" className="mr-auto flex">
          <Badge {...ERASURE_STATES[state]} />
        </span>
        {mayDecide && (
          <Link to="/inbox" search={{ item: id }} className={buttonClass({ size: 'sm' })}>
            Decide it
          </Link>
        )}
        {['waiting', 'running', 'standing'].includes(state) && (
          <Button
            size="sm"
            isPending={withdraw.isPending}
            disabledReason={missingRole}
            onClick={() => void withdraw.run({ params: { path: { id } }, body: { row_version } })}
          >
            Withdraw
          </Button>
        )}
      </div>
      <ErrorNotice error={withdraw.error} />
      <ErasureFacts erasure={erasure} />
    </section>
  );
}

export function ErasurePage(): ReactNode {
  const list = useInfiniteQuery(pagedList('/control/erasures', {}));
  const ask = (
    <DialogButton
      variant="primary"
      icon={Eraser}
      disabledReason={useMissingRole('requestErasure')}
      dialog={(close) => <ErasureDialog onClose={close} />}
    >
      Ask for an erasure
    </DialogButton>
  );
  return (
    <Page title="Control" actions={ask} subheader={<RouteTabs of="Control" />}>
      <Loaded query={list}>
        {({ pages }) =>
          pages[0]?.items.length === 0 ? (
            <Empty icon={Eraser} title="Nothing has been erased">
              An admin and an approver together can erase a person’s data, or set how long cases are kept. The
              ledger and the proofs still verify afterwards.
            </Empty>
          ) : (
            <PageBody>
              <Section
                title="Erasures"
                description="They cannot reach backups, exports, proofs that were downloaded, or your own systems."
              >
                {pages
                  .flatMap(({ items }) => items)
                  .map((erasure) => (
                    <ErasureCard key={erasure.id} erasure={erasure} />
                  ))}
                <ShowMore list={list} />
              </Section>
            </PageBody>
          )
        }
      </Loaded>
    </Page>
  );
}
