import { createFileRoute } from '@tanstack/react-router';
import { StaffArea } from '../shell/staff-area.tsx';

export const Route = createFileRoute('/_staff')({
  // Nearly every page is inside it, so it comes with the first script.
  codeSplitGroupings: [],
  component: StaffArea,
});
