import type { ModuleManifest, Violation } from '#generated/api.ts';
import { Declared, reachable, unless } from './shared/rule-checks.ts';

export function check(manifest: ModuleManifest): Violation[] {
  // One misspelt key would also cut off all that lies behind it, and bury the cause.
  const references = checkReferences(manifest);
  return references.length > 0 ? references : [...checkFlow(manifest), ...checkUse(manifest)];
}

function checkReferences(manifest: ModuleManifest): Violation[] {
  const declare = (noun: string, list: 'case_types' | 'stages' | 'agents' | 'gates' | 'papers'): Declared =>
    new Declared(
      noun,
      manifest[list].map(({ key }) => key),
      (index) => `/${list}/${index}/key`,
    );
  const stages = declare('stage', 'stages');
  const agents = declare('agent', 'agents');
  const gates = declare('gate', 'gates');
  const papers = declare('paper', 'papers');
  return [
    ...[declare('case type', 'case_types'), stages, agents, gates, papers].flatMap((list) => list.duplicates),
    ...manifest.case_types.flatMap((type, index) =>
      stages.resolve(type.entry_stage, `/case_types/${index}/entry_stage`),
    ),
    ...manifest.stages.flatMap((stage, index) => [
      ...stages.resolve(stage.next, `/stages/${index}/next`),
      ...agents.resolve(stage.agent, `/stages/${index}/agent`),
      ...papers.resolve(stage.consumes, `/stages/${index}/consumes`),
      ...papers.resolve(stage.produces, `/stages/${index}/produces`),
      ...gates.resolve(stage.gates, `/stages/${index}/gates`),
    ]),
    ...manifest.agents.flatMap((agent, index) =>
      agents.resolve(agent.delegates_to, `/agents/${index}/delegates_to`),
    ),
    ...manifest.gates.flatMap((gate, index) => papers.resolve(gate.papers, `/gates/${index}/papers`)),
  ];
}

function checkFlow({ case_types, stages, gates }: ModuleManifest): Violation[] {
  const after = (key: string): string[] => stages.find((stage) => stage.key === key)?.next ?? [];
  const before = (key: string): string[] =>
    stages.filter(({ next }) => next.includes(key)).map((stage) => stage.key);
  const entered = reachable(
    case_types.map((type) => type.entry_stage),
    after,
  );
  const canFinish = reachable(
    stages.filter(({ next }) => next.length === 0).map(({ key }) => key),
    before,
  );

  return stages.flatMap((stage, index) => {
    const at = `/stages/${index}`;
    if (!entered.has(stage.key)) {
      return [
        { pointer: at, rule: 'unreachable', message: "cannot be reached from any case type's entry stage" },
      ];
    }
    const earlier = reachable(before(stage.key), before);
    const received = stages.filter(({ key }) => earlier.has(key)).flatMap(({ produces }) => produces);
    const atHand = new Set([...received, ...stage.produces]);
    return [
      ...unless(canFinish.has(stage.key), 'dead_end', `${at}/next`, 'never leads to a final stage'),
      ...(stage.consumes ?? []).flatMap((paper, place) =>
        unless(
          received.includes(paper),
          'paper_not_ready',
          `${at}/consumes/${place}`,
          `needs "${paper}", which no earlier stage produces`,
        ),
      ),
      ...stage.gates.flatMap((gate, place) => {
        const lacking = gates.find(({ key }) => key === gate)?.papers?.find((paper) => !atHand.has(paper));
        const message = `is decided on "${lacking}", which neither this stage nor an earlier one produces`;
        return unless(lacking === undefined, 'paper_not_ready', `${at}/gates/${place}`, message);
      }),
    ];
  });
}

function checkUse(manifest: ModuleManifest): Violation[] {
  const { stages, agents } = manifest;
  const unused = (list: 'agents' | 'gates' | 'papers', used: Set<string>, message: string): Violation[] =>
    manifest[list].flatMap(({ key }, index) =>
      unless(used.has(key), 'unreachable', `/${list}/${index}`, message),
    );
  const working = reachable(
    stages.flatMap(({ agent }) => agent ?? []),
    (key) => agents.find((agent) => agent.key === key)?.delegates_to ?? [],
  );
  return [
    ...unused('agents', working, 'works no stage, and no working agent delegates to it'),
    ...unused('gates', new Set(stages.flatMap(({ gates }) => gates)), 'belongs to no stage'),
    ...unused('papers', new Set(stages.flatMap(({ produces }) => produces)), 'is produced by no stage'),
  ];
}
