import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ChangeTable } from '#console/ui/change-table.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { hashJson } from '#core/json/hash.ts';
import { countOf } from '#core/text/words.ts';
import { effectOf, rowCountOf } from '#core/writes/effect.ts';
import { maskedIn } from '#core/writes/masked.ts';
import { rowName } from '#core/writes/rows.ts';
import type { Write, WritePacketEffect } from '#generated/api.ts';
import { GateReference } from '../gates/gate-history.tsx';
import { toolStepOf } from '#core/writes/steps.ts';
import { ToolAnswer } from '../tools/tool-call.tsx';
import { EffectSummary } from './effect-summary.tsx';
import { writeLook } from './looks.ts';
import { MakeShapeButton } from './make-shape-button.tsx';
import { RevealButton } from './masked/reveal-button.tsx';
import { Part } from './part.tsx';
import { Reference } from './references.tsx';
import { RevertButton } from './revert-button.tsx';

const MOST_DRIFTED_ROWS = 5;

const ranAsShown = ({ effect, packet }: Write): boolean => hashJson(effect) === hashJson(effectOf(packet));

function whatLanded(write: Write): string {
  const call = toolStepOf(write.packet);
  if (call)
    return `${call.tool} was called once on ${write.connector_id}${write.output?.isError ? ', and gave an error' : ''}.`;
  if (write.form === 'E') return `${write.connector_id} took ${countOf(write.changes.length, 'request')}.`;
  const rows = countOf(rowCountOf(write.effect ?? effectOf(write.packet)), 'row');
  return `${rows} changed in ${write.connector_id}, ${ranAsShown(write) ? 'exactly as shown.' : 'and the database filled in some values of its own.'}`;
}

function Waiver({ write: { permission } }: { write: Write }): ReactNode {
  if (!permission.rule?.waived) return null;
  const { policy, id, exception_id } = permission.rule;
  // Writes from earlier versions did not keep which exception it was.
  const exception = exception_id ? (
    <Link to="/control/exceptions/$id" params={{ id: exception_id }} className="link">
      Exception {exception_id}
    </Link>
  ) : (
    'An exception'
  );
  return (
    <p>
      {exception} waived the rule {policy}/{id} for this write.
    </p>
  );
}

function Account({ write }: { write: Write }): ReactNode {
  const { state, gate_id, batch_id, reverted_by, waiting_for, waits_until } = write;
  if (state === 'gated' && gate_id)
    return (
      <>
        Nothing runs until <GateReference id={gate_id} /> is approved.
      </>
    );
  if (state === 'held' && batch_id)
    return (
      <>
        Nothing runs until it is released from <Reference to="batch" id={batch_id} />.
      </>
    );
  if (waits_until)
    return (
      <>
        <p>
          <Text>{waiting_for ?? ''}</Text>
        </p>
        <p>
          Nothing has changed yet. It is tried again until its approval expires <Time at={waits_until} />, and
          runs only if its effect is still the approved one.
        </p>
      </>
    );
  if (state === 'approved')
    return <Text>{`${waiting_for ?? 'It is next in line.'} It is checked again before it runs.`}</Text>;
  if (state === 'running') return `${write.connector_id} has not answered yet.`;
  if (state === 'unknown')
    return `It was interrupted, and some of it may have landed. An approver has to look in ${write.connector_id}.`;
  if (state === 'reverted' && reverted_by)
    return (
      <>
        Its revert, <Reference to="write" id={reverted_by} />, put its rows back.
      </>
    );
  if (state !== 'committed') return 'Nothing was changed.';
  return (
    <>
      {write.reason === null && whatLanded(write)}{' '}
      {reverted_by && (
        <>
          Its revert, <Reference to="write" id={reverted_by} />, is under way.
        </>
      )}
    </>
  );
}

/** Once a write has run, every value is known. One that was interrupted gives a reason, and keeps its marks. */
function asItRan({ rows, tables, ...effect }: WritePacketEffect): WritePacketEffect {
  return {
    ...effect,
    rows: rows.map(({ set_when_run, ...row }) => row),
    tables: tables.map(({ volatile, ...table }) => table),
  };
}

/** Where a write stands and, afterwards, what really happened. */
export function WriteOutcome({ write }: { write: Write }): ReactNode {
  const { id, state, reason, settled_at, drift, effect } = write;
  const { label, tone, icon } = writeLook(write);
  return (
    <>
      <Notice
        tone={tone}
        icon={icon}
        title={
          <>
            {label} {settled_at && state !== 'reverted' && <Time at={settled_at} />} ·{' '}
            <Reference to="write" id={id} />
          </>
        }
        action={
          state === 'committed' &&
          write.form !== 'E' && (
            <div className="flex flex-wrap gap-2">
              <MakeShapeButton write={write} />
              <RevertButton write={write} />
            </div>
          )
        }
      >
        <Account write={write} />
        {reason && <Prose>{reason}</Prose>}
        <RevealButton handles={maskedIn(JSON.stringify([reason, drift]))} caseId={write.case_id} />
        <Waiver write={write} />
      </Notice>
      {write.output && <ToolAnswer output={write.output} />}
      {drift.length > 0 && (
        <Part title="Rows that something else changed in the meantime">
          {drift.slice(0, MOST_DRIFTED_ROWS).map((row) => (
            <ChangeTable
              key={rowName(row)}
              caption={<Text>{rowName(row)}</Text>}
              before={row.expected}
              after={row.found}
            />
          ))}
          {drift.length > MOST_DRIFTED_ROWS && (
            <p className="text-muted">And {countOf(drift.length - MOST_DRIFTED_ROWS, 'more row')}.</p>
          )}
        </Part>
      )}
      {effect && !ranAsShown(write) && (
        <Part title="What the database reported">
          <EffectSummary effect={write.reason ? effect : asItRan(effect)} />
        </Part>
      )}
    </>
  );
}
