import type { ReactNode } from 'react';
import type { VersionEvent } from '#generated/api.ts';
import { Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

const SENTENCES: Record<VersionEvent['action'], (name: string) => string> = {
  edited: (name) => `${name} edited it`,
  passed: () => 'It passed its evaluation',
  failed: () => 'It failed its evaluation',
  inconclusive: () => 'Its evaluation had an Unknown result',
  voided: () => 'Its evaluation stopped counting',
  approved: (name) => `${name} approved it`,
  changes_requested: (name) => `${name} asked for changes`,
  published: (name) => `${name} published it`,
  rolled_back: (name) => `${name} rolled back to it`,
  withdrawn: (name) => `${name} withdrew it`,
  adopted: () => 'It came with the installation',
  discarded: (name) => `${name} discarded it`,
};

export function EventLine({ event: { action, by, at, reason } }: { event: VersionEvent }): ReactNode {
  return (
    <>
      <Text>{SENTENCES[action](by.name)}</Text>{' '}
      <span className="text-muted">
        <Time at={at} />
      </span>
      {reason && <Prose className="mt-0.5 border-l-2 border-line-strong pl-2">{reason}</Prose>}
    </>
  );
}
