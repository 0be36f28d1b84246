import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Acceptance } from '#generated/api.ts';
import { useMe } from '#console/api/me.ts';
import { Button } from '#console/ui/button.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { Fact, Facts, Section } from '#console/ui/page.tsx';

export function Receipt({
  acceptance: { summary, artefact_hash, decision },
}: {
  acceptance: Acceptance;
}): ReactNode {
  const { customer } = useMe();
  if (!decision) return null;
  return (
    <div className="box break-inside-avoid p-4 text-base">
      <Section
        title="Receipt"
        actions={
          <Button size="lg" icon={Printer} className="print:hidden" onClick={() => print()}>
            Print
          </Button>
        }
      >
        <Facts>
          <Fact label="Request">{summary.request_id}</Fact>
          <Fact label="Accepted by">
            {decision.by}, {customer?.name}
          </Fact>
          <Fact label="On">{formatExact(decision.at)}</Fact>
          <Fact label="Summary code">
            <code className="text-xs">{artefact_hash}</code>
          </Fact>
          <Fact label="Record code">
            <code className="text-xs">{decision.record_hash}</code>
          </Fact>
        </Facts>
        <p className="text-sm text-muted">
          With these two codes, you can later show exactly what you accepted, and when.
        </p>
      </Section>
    </div>
  );
}
