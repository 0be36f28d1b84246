import type { Feature } from '#server/platform/feature.ts';
import { extendShape, proposeShape, revokeShape } from './commands.ts';
import { getShape, listShapes } from './queries.ts';
import { migrations } from './tables.ts';
import { followGate } from './versions.ts';

export const feature: Feature = {
  migrations,
  handlers: [listShapes, getShape, proposeShape, extendShape, revokeShape],
  reactions: [followGate],
};
