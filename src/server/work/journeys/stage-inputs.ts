import { paperFor, stageOf } from '#core/cases/journey-rules.ts';
import type { ModuleManifest, StageContract } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { CaseRow } from '../cases/tables.ts';
import { documentOf, keyedPapers, latestPapers } from '../papers/queries.ts';

/** What the case's own `stage-contract` paper, if it has one for its type, says of a stage. */
export async function stageContractOf(
  db: Database,
  { id, module, case_type }: CaseRow,
  stage: string,
): Promise<StageContract['stages'][number] | undefined> {
  const [paper] = await latestPapers(db, id, { contract: 'stage-contract' });
  const contract = paper && (await documentOf<StageContract>(db, paper));
  return contract?.module === module && contract.case_type === case_type
    ? contract.stages.find(({ key }) => key === stage)
    : undefined;
}

/** The papers that a stage consumes. One that the case lacks has no id. */
export async function inputsOfStage(
  db: Database,
  row: CaseRow,
  manifest: ModuleManifest,
  stage: string,
): Promise<{ key: string; id?: string }[]> {
  const papers = await keyedPapers(db, row.id);
  const terms = await stageContractOf(db, row, stage);
  return [
    ...(stageOf(manifest, stage).consumes ?? []).map((key) => ({
      key,
      id: paperFor(manifest, { papers }, key)?.id,
    })),
    ...(terms?.consumes ?? []).map(({ paper: key, contract }) => ({
      key,
      id: papers.findLast((each) => each.contract === contract)?.id,
    })),
  ];
}
