import type { Agent, ConfigurationChangeLeaf, Gate } from '#sdk/index.ts';
import { StagePapers } from './stage-papers.ts';

export type Leaf = [product: string, change: ConfigurationChangeLeaf];

interface Work {
  agent: Agent;
  id: string;
  papers: StagePapers;
  finding: string;
  proposal: string;
  leaf?: Leaf;
}

/** The plainest way through a module's stages: up to its gate, and on from there. */
interface Routine {
  caseType: string;
  gate: string;
  prepare(work: Work): Promise<unknown>;
  finish(work: Work, approved: Gate): Promise<unknown>;
}

const revert = 'Put back the version that was there before.';
const tested = 'The request was repeated on staging.';

async function walk({ agent, id }: Work, ...stages: string[]): Promise<void> {
  for (const stage of stages) await agent.enterStage(id, stage);
}

/** Takes a Support case that needed no solution of its own from Intake straight to its last stage. */
export async function wrapUp(agent: Agent, id: string): Promise<void> {
  await new StagePapers(agent, await agent.getCase(id)).arrival();
  await agent.enterStage(id, 'wrap_up');
}

export type BuiltInModule = 'support' | 'configuration' | 'development';

export const ROUTINES: Record<BuiltInModule, Routine> = {
  support: {
    caseType: 'general',
    gate: 'solution_review',
    async prepare(work) {
      await walk(work, 'diagnose');
      const packet = { title: work.proposal, why: work.finding, revert };
      await work.papers.solution(packet, { check: 'The customer no longer sees the fault.' });
    },
    async finish(work) {
      await walk(work, 'fix', 'verify', 'wrap_up');
      await work.papers.experience({ layer: 'data', text: work.finding }, work.proposal, 'policy-db');
    },
  },
  configuration: {
    caseType: 'general',
    gate: 'change_review',
    async prepare(work) {
      if (!work.leaf) throw new Error(`“${work.proposal}” names no setting to change.`);
      const [product, leaf] = work.leaf;
      const templates = [{ key: `${product.toLowerCase()}-standard`, leaves: [leaf] }];
      await work.papers.specification({
        product,
        base_version: 6,
        title: work.proposal,
        why: work.finding,
        templates,
      });
      await walk(work, 'plan');
      await work.papers.obligations({
        version: 1,
        steps: [{ id: 'apply', text: work.proposal, state: 'open' }],
      });
    },
    async finish(work, approved) {
      await walk(work, 'apply');
      const steps = [{ id: 'apply', text: work.proposal, state: 'done' as const }];
      await work.papers.obligations({ version: 2, steps, completion: { state: 'complete' } });
      await walk(work, 'verify', 'sign_out');
      await work.papers.signOut(approved, { tested, artefact: work.proposal, revert });
    },
  },
  development: {
    caseType: 'maintenance',
    gate: 'release_approval',
    prepare: (work) => walk(work, 'release'),
    async finish(work, approved) {
      await walk(work, 'sign_out');
      await work.papers.signOut(approved, { tested, artefact: work.proposal, revert });
    },
  },
};
