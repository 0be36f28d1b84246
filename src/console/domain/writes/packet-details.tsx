import type { ReactNode } from 'react';
import { countOf, listOf } from '#core/text/words.ts';
import { countExpressionOf } from '#core/writes/counts.ts';
import { effectOf } from '#core/writes/effect.ts';
import { stepText } from '#core/writes/preview.ts';
import type { WriteCheck, WritePacket } from '#generated/api.ts';
import { Hash } from '#console/ui/hash.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { AuditorChecks } from './auditor-checks.tsx';
import { FORMS } from './looks.ts';
import { FoldedPart, Part } from './part.tsx';
import { Reference } from './references.tsx';

interface PacketProps {
  packet: WritePacket;
}

function Safeguards({ packet }: PacketProps): ReactNode {
  const { revert_leaves, tables } = effectOf(packet);
  const volatile = tables.flatMap(({ table, volatile = [] }) =>
    volatile.map((column) => `${table}.${column}`),
  );
  const leaves = revert_leaves.map(
    ({ table, rows, columns }) =>
      `${columns ? `${listOf(columns, 'and')} changed in ` : ''}${rows === null ? 'some rows' : countOf(rows, 'row')} of ${table}`,
  );
  if (tables.length === 0) return null;
  return (
    <Part title="If something goes wrong">
      <p>
        If any row differs when it runs, nothing is written.
        {volatile.length > 0 && (
          <Text>{` Only ${listOf(volatile, 'and')} may differ, as an admin has allowed.`}</Text>
        )}{' '}
        A revert can take it back afterwards
        {leaves.length > 0 ? <Text>{`, but would leave ${listOf(leaves, 'and')}.`}</Text> : ', whole.'}
      </p>
      {revert_leaves
        .filter(({ columns }) => !columns)
        .map(({ table, why }) => (
          <Prose key={table + why} className="text-muted">
            {`${table}: ${why}`}
          </Prose>
        ))}
    </Part>
  );
}

function Counts({ packet: { shape, counts } }: PacketProps): ReactNode {
  const terms = shape.steps.map((step, index) => {
    const [count, expression] = [counts[index] ?? 0, countExpressionOf(step)];
    return `${countOf(count, 'row')}${expression && expression !== String(count) ? ` (from ${expression})` : ''}`;
  });
  return (
    <p className="text-muted">
      <Text>{`It must match ${listOf(terms, 'and')}.`}</Text>
    </p>
  );
}

function Provenance({ packet, children }: PacketProps & { children?: ReactNode }): ReactNode {
  const { shape, parameters, steps, one_off, reverts } = packet;
  const landedPaths = steps.flatMap((step) => (step.kind === 'http' ? (step.landed_path ?? []) : []));
  return (
    <Facts>
      {children}
      <Fact label="System">{shape.connector}</Fact>
      <Fact label="Runs as">{FORMS[shape.form]}</Fact>
      {landedPaths.length > 0 && (
        <Fact label="If interrupted">
          Asks <Text>{listOf(landedPaths, 'and')}</Text> what landed
        </Fact>
      )}
      <Fact label="Template (shape)">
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
      <Fact label={shape.form === 'E' ? 'Proposed' : 'Dry run'}>
        <Time at={packet.proposed_at} />
      </Fact>
      <Fact label="Hash of the write">
        <Hash value={packet.packet_hash} />
      </Fact>
    </Facts>
  );
}

/** The rest of what a write says, mostly folded. `children` are more facts about where it came from. */
export function PacketDetails({
  packet,
  checks,
  children,
}: PacketProps & { checks: readonly WriteCheck[]; children?: ReactNode }): ReactNode {
  const failed = checks.filter(({ violations }) => violations.length > 0).length;
  return (
    <>
      <Safeguards packet={packet} />
      <div className="box divide-y">
        {packet.shape.form !== 'E' && (
          <FoldedPart title="The SQL" isOpen={effectOf(packet).tables.length === 0}>
            <CodeBlock>{packet.steps.map(stepText).join('\n\n')}</CodeBlock>
            {!packet.reverts && <Counts packet={packet} />}
          </FoldedPart>
        )}
        {checks.length > 0 && (
          <FoldedPart
            title={`The server’s checks: ${failed > 0 ? `${failed} failed` : `all ${checks.length} hold`}`}
            isOpen={failed > 0}
          >
            <AuditorChecks checks={checks} isOneOff={packet.one_off} />
          </FoldedPart>
        )}
        <FoldedPart title="Details">
          <Provenance packet={packet}>{children}</Provenance>
        </FoldedPart>
      </div>
    </>
  );
}
