import type { ReactNode } from 'react';
import { countOf, listOf } from '../../../core/words.ts';
import { consequenceOf } from '../../../core/writes/consequence.ts';
import { countExpressionOf } from '../../../core/writes/counts.ts';
import { stepText } from '../../../core/writes/preview.ts';
import { teardownOf } from '../../../core/writes/teardown.ts';
import type { WriteCheck, WritePacket } from '../../../generated/api.ts';
import { Notice } from '../../ui/notice.tsx';
import { Fact, Facts } from '../../ui/page.tsx';
import { Prose, Text } from '../../ui/text.tsx';
import { Time } from '../../ui/time.tsx';
import { CodeBlock } from '../../ui/value.tsx';
import { AuditorChecks } from './auditor-checks.tsx';
import { FORMS } from './looks.ts';
import { Part } from './part.tsx';
import { Reference } from './references.tsx';
import { StepChanges } from './step-changes.tsx';

interface PacketProps {
  packet: WritePacket;
}

function ExpectedCounts({ packet: { shape, counts } }: PacketProps): ReactNode {
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (shape.form === 'E') return <p>{countOf(total, 'request')}, each sent once.</p>;
  const [only] = shape.steps;
  return (
    <p>
      <span className="font-medium">{countOf(total, 'row')}</span>
      {counts.length > 1 && ` (${counts.join(' + ')})`}
      {counts.length === 1 && only && countExpressionOf(only) !== String(total) && (
        <>
          , from{' '}
          <code className="font-mono text-xs">
            <Text>{countExpressionOf(only) ?? ''}</Text>
          </code>
        </>
      )}
      . If the count or any row differs when it runs, it rolls back.
    </p>
  );
}

function RevertPath({ packet }: PacketProps): ReactNode {
  if (packet.shape.form === 'E')
    return <Notice quiet tone="warn" title="None: a request cannot be taken back" />;
  const steps = teardownOf(packet);
  if (steps.length === 0) return <p className="text-muted">There are no rows to restore.</p>;
  return (
    <details>
      <summary className="cursor-pointer py-0.5">
        A revert would <Text>{consequenceOf({ steps, counts: steps.map(() => 1) })}</Text>, to put back the
        earlier values.
      </summary>
      <div className="mt-1.5">
        <CodeBlock>{steps.map(stepText).join('\n\n')}</CodeBlock>
      </div>
    </details>
  );
}

function Provenance({ packet, children }: PacketProps & { children?: ReactNode }): ReactNode {
  const { shape, parameters, steps, one_off, reverts } = packet;
  const landedPaths = steps.flatMap((step) => (step.kind === 'http' ? (step.landed_path ?? []) : []));
  return (
    <Facts>
      <Fact label="Connector">{shape.connector}</Fact>
      <Fact label="Runs as">{FORMS[shape.form]}</Fact>
      {landedPaths.length > 0 && (
        <Fact label="If interrupted">
          Asks <Text>{listOf(landedPaths, 'and')}</Text> what landed
        </Fact>
      )}
      <Fact label="Shape">
        {reverts ? (
          <>
            Derived from <Reference to="write" id={reverts} />
          </>
        ) : (
          <Text>{`${shape.title} (${one_off ? 'for this write alone' : shape.name})`}</Text>
        )}
        , expires <Time at={shape.expires_at} />
        {shape.description && <Prose className="text-muted">{shape.description}</Prose>}
      </Fact>
      {Object.keys(parameters).length > 0 && (
        <Fact label="Parameters">
          {Object.entries(parameters).map(([name, value]) => (
            <code key={name} className="block font-mono text-xs/5">
              <Text>{`${name} = ${JSON.stringify(value)}`}</Text>
            </code>
          ))}
        </Fact>
      )}
      <Fact label="Case type">{packet.case_type}</Fact>
      <Fact label="Dry run">
        <Time at={packet.proposed_at} />
      </Fact>
      {children}
    </Facts>
  );
}

/** All that a write packet says. `children` are more facts about where it came from. */
export function PacketParts({
  packet,
  checks,
  children,
}: PacketProps & { checks: readonly WriteCheck[]; children?: ReactNode }): ReactNode {
  return (
    <>
      <Part title="Why">
        <Prose className="text-base">{packet.why}</Prose>
      </Part>
      <Part title="Exact change">
        <StepChanges {...packet} />
      </Part>
      {packet.uncertainties?.length ? (
        <Part title="Uncertainties">
          <ul className="list-disc pl-5 text-base">
            {packet.uncertainties.map((text, index) => (
              <li key={index}>
                <Prose>{text}</Prose>
              </li>
            ))}
          </ul>
        </Part>
      ) : null}
      {packet.shape.form !== 'E' && (
        <Part title="Derived SQL">
          <CodeBlock>{packet.steps.map(stepText).join('\n\n')}</CodeBlock>
        </Part>
      )}
      <Part title="Expected counts">
        <ExpectedCounts packet={packet} />
      </Part>
      {checks.length > 0 && (
        <Part title="The auditor’s checks">
          <AuditorChecks checks={checks} isOneOff={packet.one_off} />
        </Part>
      )}
      <Part title="Revert path">
        <RevertPath packet={packet} />
      </Part>
      <Part title="Details">
        <Provenance packet={packet}>{children}</Provenance>
      </Part>
    </>
  );
}
