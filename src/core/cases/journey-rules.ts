import type {
  CaseStage,
  GateState,
  JourneyStage,
  ModuleManifest,
  ModuleManifestStage,
  StageNeed,
} from '#generated/api.ts';

/** What a case has done so far. Each list is oldest first, and `seq_no` is a position in the ledger. */
export interface JourneyFacts {
  /** The last is the current stage. */
  visits: { stage: string; seq_no: number; at: string }[];
  /** The latest version of each paper. */
  papers: { id: string; key: string | null; contract: string | null; seq_no: number }[];
  gates: { id: string; key: string | null; state: GateState; seq_no: number }[];
}

export function stageOf({ stages, module }: ModuleManifest, key: string): ModuleManifestStage {
  const stage = stages.find((each) => each.key === key);
  if (!stage) throw new Error(`The ${module} manifest has no stage "${key}".`);
  return stage;
}

export function placeInJourney(manifest: ModuleManifest, key: string): CaseStage {
  const stage = stageOf(manifest, key);
  return { key, name: stage.name, position: manifest.stages.indexOf(stage) + 1, of: manifest.stages.length };
}

/** A contract tells which paper is meant, unless the manifest has several under it. Then the key must too. */
export function paperFor(
  { papers: kinds }: ModuleManifest,
  { papers }: Pick<JourneyFacts, 'papers'>,
  key: string,
): JourneyFacts['papers'][number] | undefined {
  const contract = kinds.find((kind) => kind.key === key)?.contract;
  if (!contract) return papers.findLast((paper) => paper.key === key);
  const isOnlyOne = kinds.filter((kind) => kind.contract === contract).length === 1;
  return papers.findLast((paper) => paper.contract === contract && (isOnlyOne || paper.key === key));
}

function paperNeeds(manifest: ModuleManifest, facts: JourneyFacts, stage: ModuleManifestStage): StageNeed[] {
  return manifest.papers
    .filter(({ key }) => stage.produces.includes(key))
    .map(({ key, name, contract }) => {
      const id = paperFor(manifest, facts, key)?.id ?? null;
      return { kind: 'paper', key, name, contract, id, status: id ? 'met' : 'missing' };
    });
}

/** An approval counts for one visit to a stage, and for the papers as they stood when it was asked for. */
function gateNeeds(
  manifest: ModuleManifest,
  facts: JourneyFacts,
  stage: ModuleManifestStage,
  isDone: boolean,
): StageNeed[] {
  const exits = facts.visits.filter((_visit, index) => facts.visits[index - 1]?.stage === stage.key);
  const usedUpTo = exits.at(-1)?.seq_no ?? 0;
  return manifest.gates
    .filter(({ key }) => stage.gates.includes(key))
    .map(({ key, name, role, approvals = 1, papers = [] }) => {
      const need = { kind: 'gate', key, name, role, approvals_required: approvals } as const;
      const gate = facts.gates.findLast((each) => each.key === key && (!isDone || each.seq_no < usedUpTo));
      if (!gate) return { ...need, id: null, status: 'missing' };
      if (isDone) return { ...need, id: gate.id, status: 'met' };
      if (gate.state !== 'approved' && gate.state !== 'open')
        return { ...need, id: gate.id, status: 'refused' };

      const changes = papers.map((paper) => paperFor(manifest, facts, paper)?.seq_no ?? Infinity);
      if (gate.seq_no < Math.max(usedUpTo, ...changes)) return { ...need, id: gate.id, status: 'outdated' };
      return { ...need, id: gate.id, status: gate.state === 'open' ? 'waiting' : 'met' };
    });
}

function minutesIn(visits: JourneyFacts['visits'], key: string): number {
  const spans = visits.map(({ stage, at }, index) =>
    stage === key ? Date.parse(visits[index + 1]?.at ?? at) - Date.parse(at) : 0,
  );
  return Math.round(spans.reduce((sum, span) => sum + span, 0) / 60_000);
}

/** Going back puts the later stages ahead again. */
export function stagesOfJourney(manifest: ModuleManifest, facts: JourneyFacts): JourneyStage[] {
  const current = manifest.stages.findIndex(({ key }) => key === facts.visits.at(-1)?.stage);
  return manifest.stages.map((stage, index) => {
    const { key, name, expected_minutes, next } = stage;
    const visit = facts.visits.findLast((each) => each.stage === key);
    const behind = visit ? 'done' : 'skipped';
    const state = index === current ? 'current' : index < current ? behind : 'ahead';
    return {
      key,
      name,
      state,
      expected_minutes,
      next,
      minutes: minutesIn(facts.visits, key),
      entered_at: visit?.at ?? null,
      needs: [...paperNeeds(manifest, facts, stage), ...gateNeeds(manifest, facts, stage, state === 'done')],
    };
  });
}

export function blockersOf({ needs }: JourneyStage): StageNeed[] {
  return needs.filter(({ status }) => status !== 'met');
}

const GATE_WORDING: Record<StageNeed['status'], string> = {
  met: 'is approved',
  missing: 'has not been asked for',
  waiting: 'waits for a decision',
  refused: 'was not approved',
  outdated: 'is out of date, and must be asked for again',
};

/** The tracker and the server's refusal use the same words. They follow the need's name. */
export function statusInWords({ kind, status }: StageNeed): string {
  if (kind === 'gate') return GATE_WORDING[status];
  return status === 'met' ? 'is stored' : 'has not been stored';
}
