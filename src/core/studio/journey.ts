import type { ModuleManifest, ModuleManifestCaseType } from '#generated/api.ts';
import { reachable } from '../contract-rules/shared/rule-checks.ts';

export type Journey = {
  /** The usual way: each stage's first `next`. */
  stages: string[];
  gates: string[];
  papers: string[];
  expected_minutes: number;
  claim_policy: ModuleManifestCaseType['claim_policy'];
};

/** What a case of this type goes through when nothing unusual happens. */
export function usualJourney(manifest: ModuleManifest, caseType: ModuleManifestCaseType): Journey {
  const byKey = new Map(manifest.stages.map((stage) => [stage.key, stage]));
  const keys = [...reachable([caseType.entry_stage], (key) => byKey.get(key)?.next.slice(0, 1) ?? [])];
  const stages = keys.flatMap((key) => byKey.get(key) ?? []);
  return {
    stages: keys,
    gates: stages.flatMap(({ gates }) => gates),
    papers: stages.flatMap(({ produces }) => produces),
    expected_minutes: stages.reduce((sum, { expected_minutes }) => sum + expected_minutes, 0),
    claim_policy: caseType.claim_policy,
  };
}
