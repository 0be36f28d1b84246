import { stageOf } from '#core/cases/journey-rules.ts';
import { excerpt } from '#core/text/words.ts';
import type { Task } from '#generated/api.ts';
import type { Agent } from '#sdk/index.ts';
import { bodyOf } from '#sdk/link.ts';
import { isForModel } from './case-calls.ts';

const PAPER_CHARACTERS = 20_000;
const MOST_PAPERS = 5;
const ENTRIES_A_DOMAIN = 10;

/** One that agents may not open, such as an image, must not keep the stage from starting. */
async function paperFor(agent: Agent, paper_id: string): Promise<object> {
  try {
    const {
      paper: { hash, title, format },
      bytes,
    } = await agent.readPaper(paper_id);
    const isText = ['json', 'markdown', 'text'].includes(format);
    return {
      paper_id,
      hash,
      title,
      text: isText ? excerpt(new TextDecoder().decode(bytes), PAPER_CHARACTERS) : undefined,
    };
  } catch (error) {
    if (!isForModel(error)) throw error;
    return { paper_id, error: error.message };
  }
}

/** What a stage's conversation opens with. As in Studio, `task` says what to do. */
export async function briefingFor(
  agent: Agent,
  caseId: string,
  { manifest, stage, brief }: Task,
  earlier: readonly object[],
): Promise<string> {
  const { name, next } = stageOf(manifest, stage);
  const { title, description, module, case_type, priority, opened_at } = await agent.getCase(caseId);
  const { stages } = await agent.getJourney(caseId);
  const papers = [];
  for (const id of brief.consumes.slice(0, MOST_PAPERS)) papers.push(await paperFor(agent, id));
  const knowledge = [];
  for (const domain of brief.domains) {
    const { items } = await bodyOf(
      agent.api.GET('/knowledge/entries', { params: { query: { domain, limit: ENTRIES_A_DOMAIN } } }),
    );
    knowledge.push({ domain, entries: items.map((entry) => ({ id: entry.id, title: entry.title })) });
  }
  const needs = stages.find(({ key }) => key === stage)?.needs;
  return JSON.stringify({
    task: `${title}\n\n${description}`.trim(),
    case: { id: caseId, title, module, case_type, priority, opened_at },
    stage: {
      key: stage,
      name,
      needs,
      also_produces: brief.also_produces,
      proves_with: brief.proves_with,
      next,
    },
    earlier,
    papers,
    knowledge,
    other_papers: brief.consumes.slice(MOST_PAPERS),
  });
}
