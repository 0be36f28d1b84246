import type { ReactNode } from 'react';
import { PageBody } from './page.tsx';
import { Text } from './text.tsx';

interface ReviewProps {
  /** The id and badges, above the title. */
  eyebrow: ReactNode;
  title: string;
  /** Who asked, when and on which case. */
  byline: ReactNode;
  /** The decision. It stays in view while the rest scrolls. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** The layout of anything that a person reads and then decides. */
export function Review({ eyebrow, title, byline, footer, children }: ReviewProps): ReactNode {
  return (
    <article className="flex min-h-0 min-w-0 flex-1 flex-col">
      <PageBody width="reading">
        <header className="space-y-2">
          <div className="flex flex-wrap items-center gap-2">{eyebrow}</div>
          <h2 className="text-xl font-semibold tracking-tight wrap-anywhere whitespace-pre-wrap">
            <Text>{title}</Text>
          </h2>
          <div className="flex flex-wrap items-center gap-x-1.5 gap-y-1 text-muted">{byline}</div>
        </header>
        {children}
      </PageBody>
      {footer && (
        <footer className="max-h-[60%] shrink-0 overflow-y-auto border-t bg-sunken">
          <div className="mx-auto max-w-3xl space-y-2.5 px-4 py-3 sm:px-6">{footer}</div>
        </footer>
      )}
    </article>
  );
}
