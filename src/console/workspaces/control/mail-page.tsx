import { MailX, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Fact, Facts, Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { countOf } from '#core/text/words.ts';
import type { MailStatus } from '#generated/api.ts';

const POLL_MS = 2000;

function MailFacts({
  status: { from, waiting, oldest_at, sent_at, fault },
}: {
  status: MailStatus;
}): ReactNode {
  const test = useCommand('/control/mail/test');
  return (
    <Section
      title="Mail"
      description="Invitations, resets, and links to what waits for each person. No mail holds a row or decides anything."
      actions={
        <Button
          icon={Send}
          isPending={test.isPending}
          disabledReason={useMissingRole('sendTestMail')}
          onClick={() => void test.run({ body: {} })}
        >
          Send me a test
        </Button>
      }
    >
      <ErrorNotice error={test.error} />
      {fault && (
        <Notice tone="warn" title="Mail is delayed, and is being tried again">
          <Text>{fault}</Text>
        </Notice>
      )}
      <div className="box p-4">
        <Facts>
          <Fact label="From">
            <Text>{from ?? ''}</Text>
          </Fact>
          <Fact label="Last sent">{sent_at ? <Time at={sent_at} /> : 'None yet'}</Fact>
          <Fact label="Waiting">
            {oldest_at ? (
              <>
                {countOf(waiting, 'mail')}, the oldest queued <Time at={oldest_at} />
              </>
            ) : (
              'Nothing'
            )}
          </Fact>
        </Facts>
      </div>
    </Section>
  );
}

export function MailPage(): ReactNode {
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />}>
      <Loaded
        query={api.useQuery(
          'get',
          '/control/mail',
          {},
          { refetchInterval: ({ state }) => Boolean(state.data?.from) && POLL_MS },
        )}
      >
        {(status) =>
          status.from === null ? (
            <Empty icon={MailX} title="Mail is not set up">
              Set COUNTERSIGN_SMTP_URL and COUNTERSIGN_MAIL_FROM on the server, and restart it. People then
              get invitations, resets and links to what waits for them.
            </Empty>
          ) : (
            <PageBody>
              <MailFacts status={status} />
            </PageBody>
          )
        }
      </Loaded>
    </Page>
  );
}
