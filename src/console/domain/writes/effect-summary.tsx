import { useMemo, type ReactNode } from 'react';
import { outlinesOf } from '#core/review/summary.ts';
import { stepText } from '#core/writes/preview.ts';
import type { WritePacket, WritePacketEffect } from '#generated/api.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { ToolArguments } from '../tools/tool-arguments.tsx';
import { GroupBox } from './effect/group-box.tsx';

/** The requests among some steps. They change no rows that could be shown. */
export function Requests({ steps }: Pick<WritePacket, 'steps'>): ReactNode {
  return steps.map((step, index) =>
    step.kind === 'tool' ? (
      <ToolArguments key={index} call={step} />
    ) : (
      step.kind === 'http' && <CodeBlock key={index}>{stepText(step)}</CodeBlock>
    ),
  );
}

/** An effect by table and cause, with the first rows of each, for where nothing is decided. */
export function EffectSummary({
  effect,
  steps = [],
}: {
  effect: WritePacketEffect;
  steps?: WritePacket['steps'];
}): ReactNode {
  const groups = useMemo(() => outlinesOf(effect), [effect]);
  return (
    <div className="space-y-2">
      <Requests steps={steps} />
      {groups.map((group) => (
        <GroupBox key={group.id} group={group} />
      ))}
      {effect.unseen.map(({ table, rows, why }, index) => (
        <Notice
          key={index}
          quiet
          tone="warn"
          title={<Text>{`Rows of ${table} that cannot be shown: ${rows ?? 'some'}`}</Text>}
        >
          <Text>{why}</Text>
        </Notice>
      ))}
    </div>
  );
}
