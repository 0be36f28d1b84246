import { labelOf } from '#core/text/words.ts';
import type { Module } from '#generated/api.ts';

export const MODULES = ['support', 'configuration', 'development'] as const satisfies Module[];

export const MODULE_OPTIONS = MODULES.map((value) => ({ value, label: labelOf(value) }));
