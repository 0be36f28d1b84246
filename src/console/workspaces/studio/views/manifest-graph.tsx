import { Bot, FileText, Stamp, type LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { listOf } from '#core/text/words.ts';
import type { ModuleManifest } from '#generated/api.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Text } from '#console/ui/text.tsx';

const [BOX, GAP, GUTTER] = [68, 22, 56];
const PITCH = BOX + GAP;

/** A curve beside the boxes, from one to another. The farther it goes, the wider it swings. */
function arc(from: number, to: number, side: 'left' | 'right'): string {
  const [edge, outward] = side === 'left' ? [GUTTER, -1] : [0, 1];
  const lean = to > from ? 10 : -10;
  const [start, end] = [from * PITCH + BOX / 2 + lean, to * PITCH + BOX / 2 - lean];
  const swing = edge + outward * Math.min(GUTTER + 12, 20 + Math.abs(to - from) * 12);
  return `M${edge},${start} C${swing},${start} ${swing},${end} ${edge + outward * 2},${end}`;
}

function Detail({
  icon: Icon,
  label,
  names,
}: {
  icon: LucideIcon;
  label: string;
  names: string[];
}): ReactNode {
  if (names.length === 0) return null;
  return (
    <span className="flex min-w-0 items-center gap-1" title={`${label}: ${names.join(', ')}`}>
      <Icon aria-label={label} className="size-3.5 shrink-0" />
      <span className="truncate">
        <Text>{names.join(', ')}</Text>
      </span>
    </span>
  );
}

/** The stages from top to bottom, each with its agent, gates and papers. Short cuts run on the right, and returns on the left. */
export function ManifestGraph({ manifest }: { manifest: ModuleManifest }): ReactNode {
  const { stages, agents, gates, papers, case_types } = manifest;
  const head = useId();
  const named = (all: { key: string; name: string }[], keys: (string | undefined)[]): string[] =>
    keys.flatMap((key) => all.find((each) => each.key === key)?.name ?? []);
  const edges = stages.flatMap(({ next }, from) =>
    next.map((key) => ({ from, to: stages.findIndex((stage) => stage.key === key) })),
  );
  const draw = (paths: string[], dashed = false): ReactNode =>
    paths.map((d) => (
      <path key={d} d={d} markerEnd={`url(#${head})`} strokeDasharray={dashed ? '4 3' : undefined} />
    ));
  const layer = {
    'aria-hidden': true,
    height: stages.length * PITCH - GAP,
    className: 'shrink-0 overflow-visible fill-none stroke-muted',
  };
  return (
    <div className="relative flex">
      <svg width={GUTTER} {...layer}>
        <marker id={head} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" orient="auto">
          <path d="M1,1 L7,4 L1,7" />
        </marker>
        {draw(
          edges.filter(({ from, to }) => to <= from).map(({ from, to }) => arc(from, to, 'left')),
          true,
        )}
        {draw(
          edges
            .filter(({ from, to }) => to === from + 1)
            .map(({ from }) => `M${GUTTER + 32},${from * PITCH + BOX} v${GAP - 2}`),
        )}
      </svg>
      <ol aria-label="Stages" className="flex min-w-0 flex-1 flex-col" style={{ gap: GAP }}>
        {stages.map((stage) => (
          <li
            key={stage.key}
            className="flex flex-col justify-center gap-1 box bg-sunken px-3"
            style={{ height: BOX }}
          >
            <span className="flex items-center gap-2">
              <span className="truncate font-medium">
                <Text>{stage.name}</Text>
              </span>
              {case_types.some(({ entry_stage }) => entry_stage === stage.key) && (
                <Badge tone="accent" label="Start" />
              )}
              {stage.next.length === 0 && <Badge label="End" />}
              <span className="ml-auto text-xs whitespace-nowrap text-muted">
                {stage.expected_minutes} min
              </span>
            </span>
            <span className="flex gap-3 text-xs text-muted">
              <Detail icon={Bot} label="Agent" names={named(agents, [stage.agent])} />
              <Detail icon={Stamp} label="Gates" names={named(gates, stage.gates)} />
              <Detail icon={FileText} label="Produces" names={named(papers, stage.produces)} />
            </span>
            {stage.next.length > 0 && (
              <span className="sr-only">Leads to {listOf(named(stages, stage.next), 'or')}.</span>
            )}
          </li>
        ))}
      </ol>
      <svg width={GUTTER} {...layer}>
        {draw(edges.filter(({ from, to }) => to > from + 1).map(({ from, to }) => arc(from, to, 'right')))}
      </svg>
    </div>
  );
}
