import type { Part } from '../story.ts';
import { part as assignedCases } from './assigned-cases.part.ts';
import { part as register } from './register.part.ts';
import { part as scriptedModel } from './scripted-model.part.ts';
import { part as targets } from './targets.part.ts';

/** In the order in which they are set up. Stored data knows each by its key, so that never changes. */
export const PARTS = new Map<string, Part>([
  ['10-targets', targets],
  ['11-register', register],
  ['70-scripted-model', scriptedModel],
  ['assigned-cases', assignedCases],
]);
