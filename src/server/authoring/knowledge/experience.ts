import { EXPERIENCE_DOMAIN, tidyContent } from '#core/studio/knowledge-rules.ts';
import { excerpt } from '#core/text/words.ts';
import type { ExperienceEntry, KnowledgeContent, KnowledgePacket } from '#generated/api.ts';
import type { Reaction } from '#server/platform/context.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { documentOf, latestPapers } from '#server/work/index.ts';
import { contentOf, entryInPlaceOf } from './entries.ts';
import { openProposal, packetFor } from './propose.ts';

const LONGEST_TITLE = 180;
const MOST_SOURCES = 100;

function asMarkdown({
  symptom,
  mechanism,
  fix_shape,
  systems,
  skill,
  observed_version,
  links,
}: ExperienceEntry): string {
  const facts = {
    Layer: mechanism.layer,
    Systems: systems.join(', '),
    'Seen in version': observed_version,
    'Write shape': fix_shape.shape_id,
    Skill: skill,
    'See also': links.map(({ kind, id }) => `${kind} ${id}`).join(', '),
  };
  return [
    '## Symptom',
    symptom.normalised,
    symptom.verbatim.replace(/^/gm, '> '),
    '## Cause',
    mechanism.text,
    '## Fix',
    fix_shape.text,
    '## Where',
    Object.entries(facts)
      .flatMap(([name, value]) => (value ? [`- **${name}:** ${value}`] : []))
      .join('\n'),
  ].join('\n\n');
}

async function newEntry(
  db: Database,
  caseId: string,
  experience: ExperienceEntry,
): Promise<KnowledgeContent> {
  const title = excerpt(experience.title, LONGEST_TITLE);
  const content = tidyContent({
    domain: EXPERIENCE_DOMAIN,
    title,
    body: asMarkdown(experience),
    source_cases: [caseId],
  });
  return (await entryInPlaceOf(db, content)) ? { ...content, title: `${title} (${caseId})` } : content;
}

/** A symptom that is already known gains a source case, and keeps the text that people have since improved. */
async function packetFrom(
  db: Database,
  caseId: string,
  experience: ExperienceEntry,
): Promise<KnowledgePacket | undefined> {
  const known = await db
    .selectFrom('knowledge_entries')
    .selectAll()
    .where('symptom_hash', '=', experience.symptom.hash)
    .where('place', 'is not', null)
    .executeTakeFirst();
  if (!known)
    return packetFor(
      undefined,
      await newEntry(db, caseId, experience),
      `What ${caseId} taught, from its experience entry.`,
    );

  const content = contentOf(known);
  if (!content.source_cases.includes(caseId)) {
    const source_cases = [...content.source_cases, caseId].slice(-MOST_SOURCES);
    return packetFor(
      known,
      { ...content, source_cases },
      `${caseId} had the same symptom. Its cause: ${experience.mechanism.text}`,
    );
  }
  const { body } = tidyContent({ ...content, body: asMarkdown(experience) });
  return body === content.body
    ? undefined
    : packetFor(known, { ...content, body }, `${caseId} was reopened, and its experience entry changed.`);
}

/** The paper's author is the proposer, so that whoever closed the case may still decide it. */
export const proposeExperienceOfClosedCase: Reaction = {
  to: ['case.closed'],
  async react(change, { target: { id: case_id }, lineage }) {
    if (lineage.module !== 'support') return;
    const { db } = change;
    const [paper] = await latestPapers(db, case_id, { contract: 'experience-entry' });
    if (!paper) return;
    const earlier = await db
      .selectFrom('knowledge_proposals')
      .selectAll()
      .where('case_id', '=', case_id)
      .execute();
    if (earlier.some(({ paper_hash }) => paper_hash === paper.hash)) return;

    const experience = await documentOf<ExperienceEntry>(db, paper);
    const packet = await packetFrom(db, case_id, experience);
    const origin = {
      case_id,
      proposed_by: paper.author.id,
      paper_hash: paper.hash,
      symptom_hash: experience.symptom.hash,
    };
    if (packet)
      await openProposal(
        change,
        packet,
        origin,
        earlier.find(({ state }) => state === 'open'),
      );
  },
};
