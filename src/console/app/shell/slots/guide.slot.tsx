import { Guide } from '../../demo/guide.tsx';
import type { ShellSlot } from '../shell-slots.ts';

export const slot: ShellSlot = { place: 'banner', order: 100, Component: Guide };
