import type { ReactNode } from 'react';
import { Section } from '../../ui/page.tsx';

/** One part of a document that is under review. */
export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Section minor level={3} title={title}>
      {children}
    </Section>
  );
}
