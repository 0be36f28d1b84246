import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { PaperPage } from '#console/workspaces/papers/paper-page.tsx';

const versionNumber = (text: string): string | undefined => (/^[1-9]\d{0,8}$/.test(text) ? text : undefined);

export const Route = createFileRoute('/_staff/papers/$id')({
  validateSearch: searchParams({ version: versionNumber, hash: anyText, against: versionNumber }),
  component: PaperPage,
});
