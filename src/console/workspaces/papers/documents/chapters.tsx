import { CircleCheck, CircleHelp, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf, labelOf, listOf } from '#core/text/words.ts';
import type { Brief, ConfigurationChange, SolutionPacket } from '#generated/api.ts';
import { Badge, type Look } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { Value } from '#console/ui/value.tsx';
import { Details, Part } from './part.tsx';

/** A field that gets a heading, and perhaps a form of its own. Drafts are open, so each form shows extra fields too. */
export interface Chapter {
  heading: string;
  draw?: (value: never) => ReactNode;
}

const MECHANISM_VERDICTS: Record<string, Look> = {
  confirmed: { label: 'Confirmed', tone: 'ok', icon: CircleCheck },
  refuted: { label: 'Refuted', tone: 'bad', icon: CircleX },
};

function mechanism({ text, verdict, verifier, ...more }: SolutionPacket['mechanism']): ReactNode {
  return (
    <>
      <Prose>{text}</Prose>
      <p className="flex flex-wrap items-center gap-2 text-sm text-muted">
        <Badge
          {...(MECHANISM_VERDICTS[verdict] ?? { label: labelOf(verdict), tone: 'warn', icon: CircleHelp })}
        />
        <Text>{verifier ? `by ${verifier}, according to the author` : 'according to the author'}</Text>
      </p>
      <Details fields={more} />
    </>
  );
}

function steps(all: SolutionPacket['steps']): ReactNode {
  if (all.length === 0) return <Part value={all} />;
  return (
    <ol className="box divide-y">
      {all.map(({ change, expected_counts = {}, ...more }, index) => {
        const counts = Object.entries(expected_counts).map(
          ([table, rows]) => `${countOf(rows, 'row')} in ${table}`,
        );
        return (
          <li key={index} className="flex gap-3 px-4 py-3">
            <span aria-hidden className="text-muted tabular-nums">
              {index + 1}
            </span>
            <div className="min-w-0 flex-1 space-y-2">
              <Prose className="font-medium">{change}</Prose>
              <Details fields={{ expected: listOf(counts, 'and') || undefined, ...more }} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}

function cautions(items: unknown[]): ReactNode {
  return items.length === 0 ? (
    <Part value={items} />
  ) : (
    <Notice quiet tone="warn">
      <Part value={items} />
    </Notice>
  );
}

function seam({ place, why, ...more }: Brief['seam']): ReactNode {
  return (
    <div className="space-y-1 rounded-lg bg-accent-soft px-4 py-3">
      <Prose className="font-medium">{place}</Prose>
      <Prose>{why}</Prose>
      <Details fields={more} />
    </div>
  );
}

type Leaf = ConfigurationChange['templates'][number]['leaves'][number] & { from?: unknown; to?: unknown };

function side(value: unknown, absent: string, fill: string): ReactNode {
  if (value === undefined) return <span className="text-muted">{absent}</span>;
  return (
    <div className={`w-fit rounded-sm px-1.5 ${fill}`}>
      <Value value={value} />
    </div>
  );
}

const LEAF_COLUMNS: Column<Leaf>[] = [
  {
    header: 'Setting',
    className: 'w-1/2',
    cell: ({ path }) => <Text>{path.slice(1).split('/').join(' › ')}</Text>,
  },
  { header: 'Before', className: 'w-1/4', cell: ({ from }) => side(from, 'Not set', 'bg-bad-soft') },
  { header: 'After', className: 'w-1/4', cell: ({ to }) => side(to, 'Removed', 'bg-ok-soft') },
];

function templates(all: ConfigurationChange['templates']): ReactNode {
  return all.map(({ key, leaves, ...more }) => (
    <div key={key} className="space-y-2">
      <h3 className="font-medium">
        <Text>{key}</Text> <span className="font-normal text-muted">{countOf(leaves.length, 'change')}</span>
      </h3>
      <Details fields={more} />
      <Table label={key} columns={LEAF_COLUMNS} rows={leaves} rowKey={(_row, index) => index} />
    </div>
  ));
}

export const CHAPTERS: Record<string, Record<string, Chapter>> = {
  'solution-packet': {
    mechanism: { heading: 'What went wrong', draw: mechanism },
    steps: { heading: 'The exact change', draw: steps },
    revert_path: { heading: 'How to undo it' },
    replay: { heading: 'How it will be checked' },
    uncertainties: { heading: 'What is uncertain', draw: cautions },
  },
  brief: {
    reproduction: { heading: 'How to reproduce it' },
    configuration_or_code: { heading: 'Configuration or code?' },
    seam: { heading: 'Where the change goes', draw: seam },
    rejected_seams: { heading: 'Where it does not go, and why' },
    blast_radius: { heading: 'What it could affect', draw: cautions },
    test_plan: { heading: 'How it will be tested' },
    definition_of_done: { heading: 'Done means' },
    port_plan: { heading: 'How it reaches the other lineages' },
  },
  'sign-out-document': {
    tested: { heading: 'What was tested' },
    next_phase_needs: { heading: 'What the next phase needs' },
    open_items: { heading: 'Still open' },
    artefacts: { heading: 'What was made, and how to undo it' },
    signatures: { heading: 'Who signed, according to the author' },
  },
  'configuration-change': {
    why: { heading: 'Why' },
    templates: { heading: 'What changes', draw: templates },
  },
};
