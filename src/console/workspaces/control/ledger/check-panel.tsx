import { Link } from '@tanstack/react-router';
import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import { api } from '#console/api/client.ts';
import { Button, buttonClass, type ButtonLook } from '#console/ui/button.tsx';
import { Hash } from '#console/ui/hash.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Fact, Facts, Section } from '#console/ui/page.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';
import { Text } from '#console/ui/text.tsx';
import type { Check, Finding } from './use-check.ts';

/** A record that was cut off cannot be opened. */
function OpenRecord({ position }: { position: number }): ReactNode {
  const id = String(position);
  const { isSuccess } = api.useQuery(
    'get',
    '/control/audit/{id}',
    { params: { path: { id } } },
    { staleTime: 0 },
  );
  return (
    isSuccess && (
      <Link to="/control/ledger" search={{ record: id }} className={buttonClass({ size: 'sm' })}>
        Open record {id}
      </Link>
    )
  );
}

function ContentOutcome({ checked, faulty, faults }: NonNullable<Finding['contents']>): ReactNode {
  if (faulty === 0)
    return (
      <Notice
        tone="ok"
        icon={ShieldCheck}
        title={`All ${countOf(checked, 'stored content')} match their records`}
      />
    );
  return (
    <Notice
      tone="bad"
      icon={ShieldAlert}
      title={`The store differs from the ledger in ${countOf(faulty, 'place')}`}
    >
      <ul className="space-y-1">
        {faults.map(({ seq_no, reason }) => (
          <li key={seq_no + reason}>
            <Text>{reason}</Text>{' '}
            <Link to="/control/ledger" search={{ record: String(seq_no) }} className="link whitespace-nowrap">
              Open record {seq_no}
            </Link>
          </li>
        ))}
        {faulty > faults.length && <li>And {faulty - faults.length} more.</li>}
      </ul>
    </Notice>
  );
}

function Outcome({ finding, isOfFile }: { finding: Finding; isOfFile?: boolean }): ReactNode {
  const { ok, records, head, broken_at, reason, note } = finding;
  if (finding.contents) return <ContentOutcome {...finding.contents} />;
  if (ok && head) {
    return (
      <Notice tone="ok" icon={ShieldCheck} title={`The chain holds: ${countOf(records, 'record')}`}>
        {note} Its last hash is <Hash value={head} />
      </Notice>
    );
  }
  return (
    <Notice
      tone="bad"
      icon={ShieldAlert}
      title={broken_at ? `The chain breaks at record ${broken_at}` : 'Not verified'}
      action={broken_at && !isOfFile && <OpenRecord position={broken_at} />}
    >
      <Text>{reason ?? ''}</Text>
    </Notice>
  );
}

interface CheckPanelProps extends ButtonLook {
  title: string;
  startLabel: string;
  disabledReason?: string;
  proves: string;
  doesNotProve: string;
  check: Check;
  isOfFile?: boolean;
  children?: ReactNode;
}

/** One way of verifying: what it is worth, its button, its progress and what it found. */
export function CheckPanel({
  title,
  startLabel,
  proves,
  doesNotProve,
  check,
  isOfFile,
  children,
  ...button
}: CheckPanelProps): ReactNode {
  const { isRunning, progress, finding, error } = check;
  const actions = (
    <>
      {isRunning && <Button onClick={check.cancel}>Cancel</Button>}
      <Button isPending={isRunning} onClick={check.start} {...button}>
        {startLabel}
      </Button>
    </>
  );
  return (
    <div className="box p-4">
      <Section title={title} actions={actions}>
        <Facts>
          <Fact label="Proves">{proves}</Fact>
          <Fact label="Does not prove">{doesNotProve}</Fact>
        </Facts>
        {children}
        {progress && (
          <div>
            <ProgressBar label="Records checked" value={progress.share} max={1} />
            <p className="text-xs text-muted tabular-nums">{countOf(progress.records, 'record')} checked</p>
          </div>
        )}
        <ErrorNotice error={error} />
        {finding && <Outcome finding={finding} isOfFile={isOfFile} />}
      </Section>
    </div>
  );
}
