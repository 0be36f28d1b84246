import { approval } from './approval/index.ts';
import { authoring } from './authoring/index.ts';
import { change } from './change/index.ts';
import { outcome } from './outcome/index.ts';
import { oversight } from './oversight/index.ts';
import { people } from './people/index.ts';
import type { Feature } from './platform/feature.ts';
import type { Migrations } from './platform/store/migrate.ts';
import { platformMigrations } from './platform/store/schema.ts';
import { work } from './work/index.ts';

/** Every guard, veto and reaction runs in this order. */
export const FEATURES: Feature[] = [
  ...people,
  ...work,
  ...approval,
  ...change,
  ...outcome,
  ...authoring,
  ...oversight,
];

export const MIGRATIONS = FEATURES.reduce<Migrations>(
  (all, { migrations }) => ({ ...all, ...migrations }),
  platformMigrations,
);
