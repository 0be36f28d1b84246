import { createFileRoute } from '@tanstack/react-router';
import { moduleKey } from '#console/domain/cases/modules.ts';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { AuditPage } from '#console/workspaces/control/audit/audit-page.tsx';

const anyTime = (text: string): string | undefined => new Date(text).toJSON() ?? undefined;

export const Route = createFileRoute('/_staff/control/audit')({
  staticData: { tab: { of: 'Control', label: 'Audit', order: 2 } },
  validateSearch: searchParams({
    actor: anyText,
    kind: anyText,
    case_id: anyText,
    module: moduleKey,
    from: anyTime,
    to: anyTime,
    record: anyText,
  }),
  component: AuditPage,
});
