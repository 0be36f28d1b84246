// What a manifest asks of a runner's agent. Other agents were not held to these before, and are not now.
import { stageOf } from '#core/cases/journey-rules.ts';
import { listOf } from '#core/text/words.ts';
import type {
  BranchSet,
  ModuleManifest,
  ModuleManifestAgent,
  NewHandover,
  NewMessage,
  StageMove,
  Task,
} from '#generated/api.ts';
import type { Guard, Reader } from '#server/platform/context.ts';
import { conflict, Problem } from '#server/platform/problem.ts';
import {
  documentOf,
  findCase,
  inputsOfStage,
  latestPapers,
  manifestForNewCase,
  manifestOfCase,
  stageContractOf,
  type CaseRow,
} from '#server/work/index.ts';

/** Papers that pass between two stages of the default manifests, which cannot name them without breaking other agents. */
const HANDED_ON = [
  { module: 'configuration', contract: 'configuration-summary', from: 'apply', to: 'verify' },
  { module: 'development', contract: 'cross-repo-shape', from: 'design', to: 'build' },
];

async function handedOn(
  { db }: Reader,
  { id, module }: CaseRow,
): Promise<((typeof HANDED_ON)[number] & { paper_id?: string }) | undefined> {
  const rule = HANDED_ON.find((each) => each.module === module);
  if (rule?.contract === 'cross-repo-shape') {
    const [branches] = await latestPapers(db, id, { contract: 'branch-set' });
    if (!branches || (await documentOf<BranchSet>(db, branches)).repositories.length < 2) return undefined;
  }
  return rule && { ...rule, paper_id: (await latestPapers(db, id, { contract: rule.contract }))[0]?.id };
}

const workerOf = (manifest: ModuleManifest, stage: string): ModuleManifestAgent | undefined =>
  manifest.agents.find(({ key }) => key === stageOf(manifest, stage).agent);

export async function briefOf(
  reader: Reader,
  onCase: CaseRow,
  manifest: ModuleManifest,
): Promise<Task['brief']> {
  const { stage } = onCase;
  const handed = await handedOn(reader, onCase);
  const terms = await stageContractOf(reader.db, onCase, stage);
  const inputs = [
    ...(await inputsOfStage(reader.db, onCase, manifest, stage)).map(({ id }) => id),
    handed?.to === stage && handed.paper_id,
  ];
  return {
    consumes: [...new Set(inputs.flatMap((id) => id || []))],
    also_produces: handed?.from === stage ? [handed.contract] : [],
    proves_with: terms?.proves_with ?? [],
    domains: [
      ...new Set([...(terms ? [terms.memory_domain] : []), ...(workerOf(manifest, stage)?.consults ?? [])]),
    ],
  };
}

function refuse(worker: ModuleManifestAgent, verb: string, allowed: string[]): never {
  throw new Problem(
    403,
    'not_in_manifest',
    `The manifest lets ${worker.name} ${verb} ${allowed.length > 0 ? `only ${listOf(allowed, 'and')}` : 'nobody'}.`,
  );
}

export const holdToManifest: Guard = async (reader, { operationId, params: { id = '' }, body }) => {
  const { db, actor } = reader;
  const isConsult = operationId === 'postMessage' && (body as NewMessage).kind === 'consult';
  if (
    actor.kind !== 'agent' ||
    !(isConsult || operationId === 'requestHandover' || operationId === 'enterStage')
  )
    return;
  if (
    !(await db
      .selectFrom('tasks')
      .select('id')
      .where('case_id', '=', id)
      .where('agent_id', '=', actor.id)
      .executeTakeFirst())
  )
    return;
  const onCase = await findCase(db, id);
  const worker = workerOf(await manifestOfCase(db, id), onCase.stage);

  if (operationId === 'enterStage') {
    const handed = await handedOn(reader, onCase);
    if (handed?.from === onCase.stage && handed.to === (body as StageMove).stage && !handed.paper_id)
      conflict(
        'stage_blocked',
        `This stage cannot be left yet: it owes a paper under the contract ${handed.contract}.`,
      );
  } else if (isConsult && worker?.consults) {
    const { domain } = (body as { payload: { domain: string } }).payload;
    if (!worker.consults.some((allowed) => `${domain}/`.startsWith(`${allowed}/`)))
      refuse(worker, 'consult', worker.consults);
  } else if (!isConsult && worker?.delegates_to) {
    const { module, agents } = await manifestForNewCase(db, (body as NewHandover).to_module, '/to_module');
    if (![module, ...agents.map(({ key }) => key)].some((key) => worker.delegates_to?.includes(key)))
      refuse(worker, 'hand work to', worker.delegates_to);
  }
};
