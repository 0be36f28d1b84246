import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Notice } from '#console/ui/notice.tsx';

/** Says so when there is no model to run a profile on, or only the mock's stand-in. */
export function ModelNotice(): ReactNode {
  const { data } = api.useQuery('get', '/studio/setup', {}, { staleTime: Infinity });
  if (data?.model === null) {
    return (
      <Notice tone="warn" title="No model is configured">
        Set <code>COUNTERSIGN_MODEL_URL</code> to any OpenAI-compatible endpoint,{' '}
        <code>COUNTERSIGN_MODEL</code> to a model’s name and, if it needs one,{' '}
        <code>COUNTERSIGN_MODEL_KEY</code>. Then restart the server.
      </Notice>
    );
  }
  return (
    data?.model.scripted && (
      <Notice quiet title="A script stands in for the model">
        It follows only instructions such as <i>When the task mentions "premium", set route to "data_fix"</i>,
        or that end in <i>run SKILL</i> or <i>ask "…"</i>.
      </Notice>
    )
  );
}
