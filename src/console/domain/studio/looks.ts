import {
  Ban,
  Bot,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  Clock,
  FlaskConical,
  Layers,
  LoaderCircle,
  Play,
  Rocket,
  Scale,
  Stamp,
  TrendingDown,
  TrendingUp,
  Undo2,
  Workflow,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { Standing } from '#core/studio/results.ts';
import type { ArtefactKind, CaseResult, PolicyEffect, VersionStage } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

export const KIND_LOOKS: Record<ArtefactKind, { label: string; plural: string; icon: LucideIcon }> = {
  agent_profile: { label: 'Agent profile', plural: 'Profiles', icon: Bot },
  skill_manifest: { label: 'Skill', plural: 'Skills', icon: Wrench },
  policy: { label: 'Policy', plural: 'Policies', icon: Scale },
  module_manifest: { label: 'Module manifest', plural: 'Modules', icon: Workflow },
  eval_set: { label: 'Eval set', plural: 'Eval sets', icon: FlaskConical },
};

export const STAGES: Record<VersionStage, Look> = {
  drafted: { label: 'Not tried yet', icon: CircleDashed },
  tried: { label: 'Ready to evaluate', icon: Play },
  evaluating: { label: 'Evaluating', tone: 'accent', icon: LoaderCircle },
  failed: { label: 'Failed its evaluation', tone: 'bad', icon: CircleX },
  inconclusive: { label: 'Evaluation unknown', tone: 'warn', icon: CircleHelp },
  waiting: { label: 'Waiting for approval', tone: 'accent', icon: Clock },
  changes_requested: { label: 'Changes requested', tone: 'warn', icon: Undo2 },
  approved: { label: 'Ready to publish', tone: 'ok', icon: Stamp },
  published: { label: 'Published', icon: Rocket },
  discarded: { label: 'Discarded', icon: Ban },
};

export const VERDICTS: Record<CaseResult['verdict'], Look> = {
  pass: { label: 'Pass', tone: 'ok', icon: CircleCheck },
  fail: { label: 'Fail', tone: 'bad', icon: CircleX },
  unknown: { label: 'Unknown', tone: 'warn', icon: CircleHelp },
};

export const STANDINGS: Partial<Record<Standing, Look>> = {
  regression: { label: 'Regression', tone: 'bad', icon: TrendingDown },
  fixed: { label: 'Fixed', tone: 'ok', icon: TrendingUp },
};

export const EFFECTS: Record<PolicyEffect, Look> = {
  allow: { label: 'Runs at once', tone: 'ok', icon: CircleCheck },
  hold: { label: 'Held in a batch', tone: 'warn', icon: Layers },
  gate: { label: 'Goes to a gate', tone: 'accent', icon: Stamp },
  deny: { label: 'Refused', tone: 'bad', icon: Ban },
};
