import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { spellInvisible } from './text.tsx';

// The page has its own h1 and h2, so a document's headings start below them.
const COMPONENTS: Components = {
  h1: ({ children }) => <h2 className="text-lg font-semibold not-first:pt-2">{children}</h2>,
  h2: ({ children }) => <h3 className="font-semibold not-first:pt-2">{children}</h3>,
  h3: ({ children }) => <h4 className="font-semibold text-muted">{children}</h4>,
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      {children}
    </a>
  ),
  // Fetching an image would tell its host who reads what.
  img: ({ alt }) => <span className="text-muted italic">[Image not loaded{alt && `: ${alt}`}]</span>,
  input: ({ checked }) => (
    <input type="checkbox" aria-label={checked ? 'Done' : 'Not done'} checked={checked} disabled />
  ),
  ul: ({ children }) => <ul className="list-disc space-y-1 pl-5 marker:text-muted">{children}</ul>,
  ol: ({ children, start }) => (
    <ol start={start} className="list-decimal space-y-1 pl-5 marker:text-muted">
      {children}
    </ol>
  ),
  blockquote: ({ children }) => (
    <blockquote className="border-l-2 border-line-strong pl-3 text-muted">{children}</blockquote>
  ),
  pre: ({ children }) => (
    <pre className="rounded-lg border bg-sunken p-3 whitespace-pre-wrap *:bg-transparent *:p-0">
      {children}
    </pre>
  ),
  code: ({ children }) => (
    <code className="rounded-xs bg-hover px-1 py-px font-mono text-xs">{children}</code>
  ),
  table: ({ children }) => (
    <table className="w-full text-left text-sm **:[td,th]:border-b **:[td,th]:px-2 **:[td,th]:py-1.5">
      {children}
    </table>
  ),
};

/** Raw HTML stays text. Import this lazily from the Inbox and the case page, which have a script budget. */
export function Markdown({ children }: { children: string }): ReactNode {
  return (
    <div className="space-y-3 text-base wrap-anywhere">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {spellInvisible(children)}
      </ReactMarkdown>
    </div>
  );
}
