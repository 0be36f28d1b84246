import { createFileRoute } from '@tanstack/react-router';
import { StaffArea } from '../shell/staff-area.tsx';

export const Route = createFileRoute('/_staff')({
  component: StaffArea,
});
