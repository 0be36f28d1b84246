import type { ReactNode } from 'react';
import { riskOf } from '#core/review/gate-rules.ts';
import { isObject } from '#core/json/json.ts';
import { isPaperRef, type PaperRef } from '#core/cases/paper-ref.ts';
import { labelOf } from '#core/text/words.ts';
import type { Gate } from '#generated/api.ts';
import { ChangeTable } from '#console/ui/change-table.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { Value } from '#console/ui/value.tsx';
import { PaperLink } from '../papers/paper-link.tsx';

/** The fields that have a place of their own, in reading order. */
const HEADINGS = new Map([
  ['what', 'What'],
  ['why', 'Why'],
  ['target', 'Target'],
  ['changes', 'Exact change'],
  ['expected_counts', 'Expected counts'],
  ['revert', 'How to take it back'],
  ['uncertainties', 'Uncertainties'],
]);

/** With any other field it is drawn in full, so that nothing in the packet goes unseen. */
const isBareRef = (value: unknown): value is PaperRef => isPaperRef(value) && Object.keys(value).length === 2;

function asFields(side: unknown): Record<string, unknown> | null {
  if (side === null || side === undefined) return null;
  return isObject(side) ? side : { value: side };
}

function Change({ change }: { change: unknown }): ReactNode {
  if (!isObject(change) || !('before' in change || 'after' in change)) return <Value value={change} />;
  const { before, after, ...about } = change;
  const { target, ...others } = about;
  const isJustTarget = typeof target === 'string' && Object.keys(others).length === 0;
  const caption = isJustTarget ? (
    <Text>{target}</Text>
  ) : Object.keys(about).length > 0 ? (
    <Value value={about} />
  ) : (
    'Change'
  );
  return <ChangeTable caption={caption} before={asFields(before)} after={asFields(after)} />;
}

/** A packet in the requester's own words and shape. Whatever field it has is drawn. */
export function RequestPacket({ gate: { packet } }: { gate: Gate }): ReactNode {
  const shownAbove = riskOf(packet) ? ['title', 'risk'] : ['title'];
  const names = [...new Set([...HEADINGS.keys(), ...Object.keys(packet)])].filter(
    (name) => name in packet && !shownAbove.includes(name),
  );
  if (names.length === 0) return <p className="text-muted">The title is all that was said.</p>;

  return names.map((name) => {
    const value = packet[name];
    const isChangeList = name === 'changes' && Array.isArray(value) && value.length > 0;
    return (
      <Section
        key={name}
        minor
        level={3}
        title={HEADINGS.get(name) ?? <Text>{labelOf(name) || '(no name)'}</Text>}
      >
        <div className="space-y-2 text-base">
          {isChangeList ? (
            value.map((change: unknown, index) => <Change key={index} change={change} />)
          ) : Array.isArray(value) && value.length > 0 && value.every(isBareRef) ? (
            <div className="flex flex-wrap gap-1.5">
              {value.map((ref, index) => (
                <PaperLink key={index} {...ref} />
              ))}
            </div>
          ) : (
            <Value value={value} />
          )}
        </div>
      </Section>
    );
  });
}
