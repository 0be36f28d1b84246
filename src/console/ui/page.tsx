import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { usePageTitle } from './page-title.ts';
import { spellInvisible } from './text.tsx';

interface PageProps {
  /** The heading, and the name of the browser's tab. */
  title: string;
  /** The list that this page belongs to. */
  parent?: { label: string; to: string };
  /** Badges, shown after the title. */
  status?: ReactNode;
  actions?: ReactNode;
  /** Shown under the heading, inside its border: tabs, or a tracker. */
  subheader?: ReactNode;
  children: ReactNode;
}

/** Fills the shell. Its header stays put, so its children scroll by themselves: use PageBody or a ListTable. */
export function Page({ title, parent, status, actions, subheader, children }: PageProps): ReactNode {
  usePageTitle(title);
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="border-b px-4 sm:px-5">
        <div className="flex min-h-12 flex-wrap items-center gap-x-2 gap-y-1 py-2">
          {parent && (
            <>
              <Link to={parent.to} className="rounded-xs py-0.5 text-base text-muted hover:text-ink">
                {parent.label}
              </Link>
              <ChevronRight aria-hidden className="-mx-1 size-3.5 text-muted" />
            </>
          )}
          <h1 className="line-clamp-2 max-w-fit min-w-0 flex-1 basis-48 text-base font-semibold wrap-anywhere">
            {spellInvisible(title)}
          </h1>
          {status}
          {actions && <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
        {subheader}
      </div>
      {children}
    </div>
  );
}

const WIDTHS = { reading: 'max-w-3xl', wide: 'max-w-6xl', full: '' };

/** A scrolling column of sections. */
export function PageBody({
  width = 'wide',
  children,
}: {
  width?: keyof typeof WIDTHS;
  children: ReactNode;
}): ReactNode {
  return (
    <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
      <div className={clsx('mx-auto flex flex-col gap-6 px-4 py-5 sm:px-6', WIDTHS[width])}>{children}</div>
    </div>
  );
}

/** The row of search and filters above a list. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2 max-sm:*:grow sm:px-5">
      {children}
    </div>
  );
}

interface SectionProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** A small, muted heading: for side panels and the parts of a document. */
  minor?: boolean;
  level?: 2 | 3;
  children: ReactNode;
}

export function Section({
  title,
  description,
  actions,
  minor,
  level = 2,
  children,
}: SectionProps): ReactNode {
  const id = useId();
  const Heading = `h${level}` as const;
  return (
    <section aria-labelledby={id} className={clsx('flex min-w-0 flex-col', minor ? 'gap-1.5' : 'gap-3')}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="min-w-0">
          <Heading id={id} className={minor ? 'text-xs font-semibold text-muted' : 'text-base font-semibold'}>
            {title}
          </Heading>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Labels and their values. Its children are `Fact`s. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-5 gap-y-1.5">{children}</dl>;
}

export function Fact({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="min-w-0 wrap-anywhere">{children}</dd>
    </>
  );
}
