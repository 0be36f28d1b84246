import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { codeOf, INVISIBLE } from '#core/review/invisible.ts';

/** For where markup cannot go, such as raw JSON. */
export function spellInvisible(text: string): string {
  return text.replace(new RegExp(INVISIBLE, 'gu'), (character) => `‹${codeOf(character)}›`);
}

/** Text from a person or an agent, as text, with whatever could hide or reorder its meaning made visible. */
export function Text({ children }: { children: string }): ReactNode {
  return children.split(INVISIBLE).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <mark
        key={index}
        title="An invisible character"
        className="mx-px rounded-xs bg-warn-soft px-0.5 font-mono text-xs text-warn"
      >
        {codeOf(part)}
      </mark>
    ),
  );
}

/** A paragraph of such text, with its line breaks kept. */
export function Prose({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <p className={clsx('wrap-anywhere whitespace-pre-wrap', className)}>
      <Text>{children}</Text>
    </p>
  );
}

export function Id({ children }: { children: string }): ReactNode {
  return <span className="font-mono text-xs whitespace-nowrap text-muted">{children}</span>;
}
