import { createFileRoute } from '@tanstack/react-router';
import { FlaskConical } from 'lucide-react';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';
import { ArtefactListPage } from '#console/workspaces/studio/artefact-list-page.tsx';

export const Route = createFileRoute('/_staff/studio/')({
  staticData: { workspace: { label: 'Studio', icon: FlaskConical, key: 's', order: 5, finds: 'artefact' } },
  validateSearch: searchParams({
    q: anyText,
    kind: oneOf(['agent_profile', 'skill_manifest', 'policy', 'module_manifest', 'eval_set']),
  }),
  component: ArtefactListPage,
});
