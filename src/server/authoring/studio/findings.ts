import { checkContract } from '#contracts/check.ts';
import { unless } from '#core/contract-rules/shared/rule-checks.ts';
import { KINDS, type Valid } from '#core/studio/kinds.ts';
import type {
  AgentProfile,
  ArtefactDocument,
  ArtefactFindings,
  ArtefactKind,
  Policy,
  SkillManifestOperation,
  Violation,
} from '#generated/api.ts';
import { findConnector } from '#server/change/index.ts';
import { everyTeam, isRegisteredModel } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';
import { findPublished } from './published.ts';

const MOST_PROBLEMS = 100;

async function unlessPublished(
  { db }: Reader,
  kind: ArtefactKind,
  { key, version }: { key?: string; version?: number },
  pointer: string,
): Promise<Violation[]> {
  if (key === undefined || (await findPublished(db, kind, { key, version }))) return [];
  const named = `${version === undefined ? '' : `version ${version} of `}the ${KINDS[kind].noun} "${key}"`;
  return [{ pointer, rule: 'not_published', message: `names ${named}, which has not been published` }];
}

async function unlessOffered(
  reader: Reader,
  { connector, operation }: SkillManifestOperation,
  at: string,
): Promise<Violation[]> {
  const found = await findConnector(reader, connector);
  if (!found)
    return [
      {
        pointer: `${at}/connector`,
        rule: 'no_connector',
        message: `names "${connector}", which is not a connector`,
      },
    ];
  const isOffered = found.capability.operations.some((row) => row.operation === operation);
  return unless(
    isOffered,
    'no_operation',
    `${at}/operation`,
    `is not an operation that ${connector} has a row for`,
  );
}

export async function unlessRegistered(
  { db }: Pick<Reader, 'db'>,
  { model: { name } = {} }: AgentProfile,
): Promise<Violation[]> {
  const isKnown = name === undefined || (await isRegisteredModel(db, name));
  return unless(
    isKnown,
    'unregistered_model',
    '/model/name',
    `names the model "${name}", which is not in the N-12 register`,
  );
}

async function unlessTools({ tools = [] }: AgentProfile): Promise<Violation[]> {
  const known =
    tools.length > 0 ? (await import('#runner/tools.ts')).caseTools().map(({ name }) => name) : [];
  return tools.flatMap((name, index) =>
    unless(known.includes(name), 'no_tool', `/tools/${index}`, `is not one of: ${known.join(', ')}`),
  );
}

async function unlessTeams({ db }: Reader, { rules }: Policy): Promise<Violation[]> {
  const known = (await everyTeam(db)).map(({ id }) => id);
  return rules.flatMap(({ teams = [] }, index) =>
    teams.flatMap((team) =>
      unless(
        known.includes(team),
        'no_team',
        `/rules/${index}/teams`,
        `names "${team}", which is not a team`,
      ),
    ),
  );
}

function lookUpReferences(reader: Reader, { kind, content }: Valid): Promise<Violation[]>[] {
  switch (kind) {
    case 'agent_profile':
      return [
        ...content.skills.map((skill, index) =>
          unlessPublished(reader, 'skill_manifest', skill, `/skills/${index}`),
        ),
        unlessRegistered(reader, content),
        unlessTools(content),
      ];
    case 'skill_manifest':
      return content.operations.map((each, index) => unlessOffered(reader, each, `/operations/${index}`));
    case 'module_manifest':
      return content.agents.map(({ profile }, index) =>
        unlessPublished(reader, 'agent_profile', { key: profile }, `/agents/${index}/profile`),
      );
    case 'eval_set':
      return [unlessPublished(reader, 'agent_profile', { key: content.grader?.profile }, '/grader/profile')];
    case 'policy':
      return [unlessTeams(reader, content)];
  }
}

export async function findingsOf(reader: Reader, document: ArtefactDocument): Promise<ArtefactFindings> {
  const problems = checkContract(KINDS[document.kind].contract, document.content).slice(0, MOST_PROBLEMS);
  if (problems.length > 0) return { problems, unresolved: [] };
  return { problems, unresolved: (await Promise.all(lookUpReferences(reader, document as Valid))).flat() };
}
