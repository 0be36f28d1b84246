import type { ReactNode } from 'react';
import { Section } from '#console/ui/page.tsx';

/** One part of a document that is under review. */
export function Part({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Section minor level={3} title={title}>
      {children}
    </Section>
  );
}

/** A part that most readers can decide without. */
export function FoldedPart({
  title,
  isOpen,
  children,
}: {
  title: string;
  isOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={isOpen} aria-label={title}>
      <summary className="px-3 py-2 font-medium -outline-offset-2">{title}</summary>
      <div className="space-y-2 px-3 pb-3">{children}</div>
    </details>
  );
}
