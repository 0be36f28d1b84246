import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { sealRecord } from '#core/ledger/chain.ts';
import { labelOf, spaced } from '#core/text/words.ts';
import type { Actor, LedgerRecord } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { CaseReference } from '#console/domain/cases/byline.tsx';
import { ActorName } from '#console/ui/avatar.tsx';
import { Button } from '#console/ui/button.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { Hash, HashCheck } from '#console/ui/hash.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { CodeBlock, RawJson } from '#console/ui/value.tsx';
import { kindLabel } from './kinds.ts';

export function actionLabel({ action: { requested, actual } }: LedgerRecord): string {
  return requested === actual ? labelOf(actual) : `${labelOf(requested)} → ${spaced(actual)}`;
}

function RecordFacts({ record, actor }: { record: LedgerRecord; actor: Actor }): ReactNode {
  const { prev_hash, record_hash, ...body } = record;
  const computed = sealRecord(body, prev_hash).recordHash;
  const { case_id, ...lineage } = record.lineage;
  const details = [
    ...Object.entries({ ...lineage, ...record.counts }).map(
      ([name, value]) => [name.replace(/_id$/, ''), value] as const,
    ),
    ...Object.entries(record.versions).map(([name, value]) => [`${name} version`, value] as const),
  ];
  return (
    <>
      {computed !== record_hash && (
        <Notice tone="bad" title="This record was changed after it was written">
          What is stored no longer gives the hash that it was sealed with.
        </Notice>
      )}
      <Facts>
        <Fact label="Kind">{kindLabel(record.kind)}</Fact>
        <Fact label="When">{formatExact(record.at)}</Fact>
        <Fact label="Actor">
          <ActorName actor={actor} /> <Id>{record.actor.id}</Id>
        </Fact>
        <Fact label="Action">
          <Text>{actionLabel(record)}</Text>
        </Fact>
        <Fact label="Target">
          {labelOf(record.target.type)} <Id>{record.target.id}</Id>
        </Fact>
        {case_id && (
          <Fact label="Case">
            <CaseReference id={case_id} title={case_id} />
          </Fact>
        )}
        {details.map(([name, value], index) => (
          <Fact key={index} label={labelOf(name)}>
            <Text>{String(value)}</Text>
          </Fact>
        ))}
        {Object.entries(record.hashes).map(([name, hash]) => (
          <Fact key={name} label={`${labelOf(name)} hash`}>
            <Hash value={hash} />
          </Fact>
        ))}
        <Fact label="Follows">
          <Hash value={prev_hash} />
        </Fact>
        <Fact label="Record hash">
          <HashCheck computed={computed} stated={record_hash} />
        </Fact>
      </Facts>
      <RawJson value={record} />
    </>
  );
}

interface RecordDialogProps {
  position: string;
  /** Goes to another position or, with none, closes. */
  onGo: (position?: string) => void;
}

export function RecordDialog({ position, onGo }: RecordDialogProps): ReactNode {
  const query = api.useQuery(
    'get',
    '/control/audit/{id}',
    { params: { path: { id: position } } },
    { staleTime: 0 },
  );
  const step = (by: number) => () => onGo(String(Number(position) + by));
  return (
    <Dialog title={`Record ${position}`} onClose={() => onGo()}>
      <div className="flex flex-col gap-3">
        <div className="flex gap-2">
          <Button
            size="sm"
            icon={ChevronLeft}
            disabledReason={Number(position) > 1 ? undefined : 'There is no earlier record.'}
            onClick={step(-1)}
          >
            Earlier
          </Button>
          <Button
            size="sm"
            icon={ChevronRight}
            disabledReason={Number(position) > 0 ? undefined : 'This is not a position in the ledger.'}
            onClick={step(1)}
          >
            Later
          </Button>
        </div>
        <Loaded query={query}>
          {({ record, actor, line }) =>
            record ? (
              <RecordFacts record={record} actor={actor} />
            ) : (
              <>
                <Notice tone="bad" title="What is stored here is not a valid record" />
                <CodeBlock>{line}</CodeBlock>
              </>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
