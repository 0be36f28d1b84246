import type { CaseStage, ModuleManifest, ModuleManifestStage } from '../generated/api.ts';

export function stageOf({ stages, module }: ModuleManifest, key: string): ModuleManifestStage {
  const stage = stages.find((each) => each.key === key);
  if (!stage) throw new Error(`The ${module} manifest has no stage "${key}".`);
  return stage;
}

export function placeInJourney(manifest: ModuleManifest, key: string): CaseStage {
  const stage = stageOf(manifest, key);
  return { key, name: stage.name, position: manifest.stages.indexOf(stage) + 1, of: manifest.stages.length };
}
