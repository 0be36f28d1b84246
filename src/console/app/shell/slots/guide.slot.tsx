import { Guide } from '#console/app/demo/guide.tsx';
import type { ShellSlot } from '../shell-slots.ts';

export const slot: ShellSlot = { place: 'banner', order: 100, Component: Guide };
