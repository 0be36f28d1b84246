import type {
  AgentProfile,
  ArtefactContent,
  ArtefactKind,
  EvalSet,
  ModuleManifest,
  Policy,
  SkillManifest,
} from '#generated/api.ts';
import { isObject } from '../json/json.ts';

interface Contents {
  agent_profile: AgentProfile;
  skill_manifest: SkillManifest;
  policy: Policy;
  module_manifest: ModuleManifest;
  eval_set: EvalSet;
}

/** Content that has passed its contract. */
export type Valid<Kind extends ArtefactKind = ArtefactKind> = {
  [Each in Kind]: { kind: Each; content: Contents[Each] };
}[Kind];

/** What an eval set can evaluate. */
export type Candidate = Valid<EvalSet['subject']['kind']>;

export const KINDS: Record<ArtefactKind, { noun: string; contract: string; keyField: string }> = {
  agent_profile: { noun: 'agent profile', contract: 'agent-profile', keyField: 'key' },
  skill_manifest: { noun: 'skill', contract: 'skill-manifest', keyField: 'key' },
  policy: { noun: 'policy', contract: 'policy', keyField: 'name' },
  module_manifest: { noun: 'module manifest', contract: 'module-manifest', keyField: 'module' },
  eval_set: { noun: 'eval set', contract: 'eval-set', keyField: 'key' },
};

export const KEY_PATTERN = /^[a-z][a-z0-9_-]{0,62}$/;

/** The name under which the mock serves its stand-in for a model. */
export const SCRIPTED_MODEL = 'scripted-stand-in';

export function addressOf({ kind, key }: { kind: string; key: string }): string {
  return `${kind}/${key}`;
}

export function keyOf(kind: ArtefactKind, content: ArtefactContent): string {
  const key = content[KINDS[kind].keyField];
  return typeof key === 'string' ? key : '';
}

/** The address of what an eval set evaluates. */
export function subjectOf(kind: ArtefactKind, { subject }: ArtefactContent): string | null {
  if (kind !== 'eval_set' || !isObject(subject)) return null;
  const { kind: subjectKind, key } = subject;
  return typeof subjectKind === 'string' && typeof key === 'string'
    ? addressOf({ kind: subjectKind, key })
    : null;
}

export function titleOf(kind: ArtefactKind, content: ArtefactContent): string {
  return (typeof content.title === 'string' && content.title.trim()) || keyOf(kind, content);
}
