import { createFileRoute } from '@tanstack/react-router';
import { FirstStepsPage } from '#console/workspaces/control/first-steps/first-steps-page.tsx';

export const Route = createFileRoute('/_staff/first-steps')({ component: FirstStepsPage });
