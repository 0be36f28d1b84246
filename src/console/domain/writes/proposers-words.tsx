import type { ReactNode } from 'react';
import type { WritePacket } from '#generated/api.ts';
import { Prose } from '#console/ui/text.tsx';

/** Set as a quotation, because nothing has checked it. */
export function ProposersWords({
  why,
  uncertainties = [],
}: Pick<WritePacket, 'why' | 'uncertainties'>): ReactNode {
  return (
    <blockquote className="space-y-1 border-l-2 border-line-strong pl-3 text-base">
      <Prose>{why}</Prose>
      {uncertainties.map((text, index) => (
        <Prose key={index} className="text-warn">{`Not sure: ${text}`}</Prose>
      ))}
    </blockquote>
  );
}
