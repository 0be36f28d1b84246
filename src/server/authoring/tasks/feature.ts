import type { Feature } from '#server/platform/feature.ts';
import { saveCheckpoint } from './checkpoint.ts';
import { listDue } from './due.ts';
import { lease } from './lease.ts';
import { listOutcomes } from './outcomes.ts';
import { keepToRoute, proposeRoute } from './route.ts';
import { runSkillOnCase } from './skill-runs.ts';
import { holdToManifest } from './stage-rules.ts';
import { migrations } from './tables.ts';
import { getTask } from './tasks.ts';

export const feature: Feature = {
  migrations,
  handlers: [listDue, getTask, lease, saveCheckpoint, runSkillOnCase, proposeRoute, listOutcomes],
  guards: [holdToManifest],
  vetoes: [keepToRoute],
};
