import { createFileRoute } from '@tanstack/react-router';
import { StaffArea } from '../shell/staff-area.tsx';

// Nearly every visit needs the shell, so it comes with the first script.
export const Route = createFileRoute('/_staff')({ codeSplitGroupings: [], component: StaffArea });
