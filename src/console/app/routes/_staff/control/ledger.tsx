import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { LedgerPage } from '#console/workspaces/control/ledger/ledger-page.tsx';

export const Route = createFileRoute('/_staff/control/ledger')({
  staticData: { tab: { of: 'Control', label: 'Ledger', order: 3 } },
  validateSearch: searchParams({ record: anyText }),
  component: LedgerPage,
});
