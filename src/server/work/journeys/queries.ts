import { stagesOfJourney, type JourneyFacts } from '#core/cases/journey-rules.ts';
import type { Journey, JourneyStage, ModuleManifest } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { findCase } from '../cases/queries.ts';
import { isTypeSettled } from '../cases/set-case-type.ts';
import type { CaseRow } from '../cases/tables.ts';
import { handoversOfCase } from '../handovers/queries.ts';
import { keyedPapers } from '../papers/queries.ts';
import { manifestOfCase } from './manifest-of-case.ts';
import { caseTypeOf } from './manifests.ts';
import { obligationsOf } from './obligations.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** The gates of a case that a stage can wait for, oldest first. */
    keyedGates: (reader: Reader, caseId: string) => Promise<JourneyFacts['gates']>;
  }
}

async function factsOf(reader: Reader, row: CaseRow, manifest: ModuleManifest): Promise<JourneyFacts> {
  const { db, services } = reader;
  const { entry_stage } = caseTypeOf(manifest, row.case_type);
  const moves = await db
    .selectFrom('stage_visits')
    .select(['stage', 'seq_no', 'at'])
    .where('case_id', '=', row.id)
    .orderBy('seq_no')
    .execute();
  return {
    visits: [{ stage: entry_stage, seq_no: row.opened_seq, at: row.opened_at }, ...moves],
    papers: await keyedPapers(db, row.id),
    gates: await services.lookups.keyedGates(reader, row.id),
  };
}

export async function readStages(
  reader: Reader,
  row: CaseRow,
  manifest: ModuleManifest,
): Promise<JourneyStage[]> {
  return stagesOfJourney(manifest, await factsOf(reader, row, manifest));
}

export async function readJourney(reader: Reader, caseId: string): Promise<Journey> {
  const row = await findCase(reader.db, caseId);
  const manifest = await manifestOfCase(reader.db, caseId);
  return {
    case_id: caseId,
    manifest_version: manifest.version,
    case_type_name: caseTypeOf(manifest, row.case_type).name,
    case_types: (await isTypeSettled(reader.db, row, manifest)) ? [] : manifest.case_types,
    stage: row.stage,
    stages: await readStages(reader, row, manifest),
    obligations: await obligationsOf(reader.db, caseId),
    handovers: await handoversOfCase(reader, caseId),
  };
}
