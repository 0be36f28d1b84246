import { Link } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import type { ExecutionObligations, ExecutionObligationsStep, Journey } from '#generated/api.ts';
import { Checklist } from '#console/ui/checklist.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

type Item = ComponentProps<typeof Checklist>['items'][number];

const STATES = { open: 'todo', done: 'done', failed: 'failed', waived: 'skipped' } as const;

function itemOf({ text, state, note }: ExecutionObligationsStep, detail?: ReactNode): Item {
  return {
    state: STATES[state],
    text: (
      <>
        <Text>{text}</Text>
        {detail && <span className="block text-xs text-muted">{detail}</span>}
        {note && (
          <span className="inline-block w-full text-xs text-muted">
            <Text>{note}</Text>
          </span>
        )}
      </>
    ),
  };
}

function groupsOf(paper: ExecutionObligations): [string, Item[]][] {
  return [
    ['Steps', paper.steps.map((step) => itemOf(step))],
    [
      'To prove',
      paper.assertions.map((item) =>
        itemOf(item, <Text>{`${item.scope.target}, on ${item.scope.environment}`}</Text>),
      ),
    ],
    [
      'From others',
      paper.external_work.map((item) =>
        itemOf(
          item,
          <>
            <Text>{item.owner}</Text>, due <Time inRow at={item.due_at} />
          </>,
        ),
      ),
    ],
    [
      'Changes',
      paper.effects.map((item) =>
        itemOf(item, [item.temporary && 'Temporary', item.write_id].filter(Boolean).join(', ')),
      ),
    ],
    ['To put back', paper.restorations.map((item) => itemOf(item, item.write_id))],
  ];
}

export function ObligationList({ paper_id, document }: NonNullable<Journey['obligations']>): ReactNode {
  const groups = groupsOf(document).filter(([, items]) => items.length > 0);
  const all = groups.flatMap(([, items]) => items);
  const settled = all.filter(({ state }) => state === 'done' || state === 'skipped');
  const tally = (
    <Link to="/papers/$id" params={{ id: paper_id }} className="link text-xs/6">
      {settled.length} of {all.length} settled
    </Link>
  );
  return (
    <Section minor title="Obligations" actions={tally}>
      {groups.map(([title, items]) => (
        <div key={title} className="space-y-1 not-last:pb-1.5">
          {groups.length > 1 && <h3 className="text-xs text-muted">{title}</h3>}
          <Checklist items={items} />
        </div>
      ))}
    </Section>
  );
}
