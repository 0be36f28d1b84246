import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '#console/ui/badge.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { SCRIPTED_MODEL } from '#core/studio/kinds.ts';
import { countOf } from '#core/text/words.ts';
import type { CardOf } from '../cards/card-view.ts';
import { SaveEvalCase } from './save-eval-case.tsx';

export function TurnCard({ card }: { card: CardOf<'turn'> }): ReactNode {
  const { model, profile, version, text, fault, calls, input_tokens, output_tokens, ms } = card.payload;
  return (
    <div className="space-y-1">
      {text && <Prose>{text}</Prose>}
      {fault && <Prose className="text-warn">{fault}</Prose>}
      {calls.map((call, index) => (
        <details key={index}>
          <summary className="w-fit rounded-xs py-1 font-mono text-xs wrap-anywhere">
            <Text>{call.tool}</Text>
          </summary>
          <CodeBlock>{call.arguments}</CodeBlock>
        </details>
      ))}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted">
        {model === SCRIPTED_MODEL ? (
          <Badge icon={FlaskConical} label="Scripted model" />
        ) : (
          <Text>{model}</Text>
        )}
        <span>
          <Text>{`${profile}, version ${version}`}</Text>
        </span>
        <span>
          {countOf(input_tokens, 'token')} in, {output_tokens.toLocaleString('en-GB')} out
        </span>
        <span>{ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`}</span>
        <SaveEvalCase turn={card} />
      </div>
    </div>
  );
}
