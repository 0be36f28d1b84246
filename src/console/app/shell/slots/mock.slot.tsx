import { MockBadge } from '#console/app/demo/mock-badge.tsx';
import type { ShellSlot } from '../shell-slots.ts';

export const slot: ShellSlot = { place: 'topbar', order: 10, Component: MockBadge };
