import type { ReactNode } from 'react';
import { splitAtMatches } from '#core/text/search-words.ts';
import { Text } from './text.tsx';

/** Text in which the words of a search are marked. */
export function Highlighted({ text, search = '' }: { text: string; search?: string }): ReactNode {
  return splitAtMatches(text, search).map((part, index) =>
    index % 2 === 0 ? (
      <Text key={index}>{part}</Text>
    ) : (
      <mark key={index} className="rounded-xs bg-warn-soft text-ink">
        {part}
      </mark>
    ),
  );
}
