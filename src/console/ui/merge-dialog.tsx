import { useState, type ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import { Button } from './button.tsx';
import { FormDialog } from './dialog.tsx';
import { TextArea } from './fields.tsx';
import { isClash, textOfMerge, textsOf, type Clash, type Merge } from './merge.ts';
import { Text } from './text.tsx';

const CONTEXT_LINES = 3;
const MONO = { fontFamily: 'var(--font-mono)', fontSize: 12, fontVariantLigatures: 'none' };

interface ClashProps {
  title: string;
  clash: Clash;
  /** The settled lines above it, which say where it is. */
  above: string[];
  chosen: string[] | undefined;
  onChoose: (lines: string[]) => void;
}

function Lines({
  label,
  lines,
  className = '',
}: {
  label: string;
  lines: string[];
  className?: string;
}): ReactNode {
  return (
    <div role="group" aria-label={label} className={`min-w-0 px-3 py-2 ${className}`}>
      <p className="text-xs font-medium">{label}</p>
      {lines.length === 0 ? (
        <p className="text-muted italic">Nothing</p>
      ) : (
        <p style={MONO} className="wrap-anywhere whitespace-pre-wrap">
          <Text>{lines.join('\n')}</Text>
        </p>
      )}
    </div>
  );
}

function ClashEditor({
  title,
  clash: { base, mine, theirs },
  above,
  chosen,
  onChoose,
}: ClashProps): ReactNode {
  const choices = { 'Keep mine': mine, 'Take theirs': theirs, 'Keep both': [...theirs, ...mine] };
  return (
    <section aria-label={title} className="box divide-y overflow-hidden">
      <h3 className="bg-sunken px-3 py-1.5 font-medium">{title}</h3>
      {above.length > 0 && <Lines label="Comes after" lines={above} className="text-muted" />}
      {base.length > 0 && <Lines label="Before either change" lines={base} className="text-muted" />}
      <div className="grid max-sm:divide-y sm:grid-cols-2 sm:divide-x">
        <Lines label="Mine" lines={mine} className="bg-accent-soft" />
        <Lines label="Theirs" lines={theirs} className="bg-warn-soft" />
      </div>
      <div className="space-y-2 px-3 py-2">
        <div className="flex flex-wrap gap-2">
          {Object.entries(choices).map(([label, lines]) => (
            <Button key={label} size="sm" onClick={() => onChoose(lines)}>
              {label}
            </Button>
          ))}
        </div>
        {chosen && (
          <TextArea
            label="Result"
            hint="You can edit it."
            spellCheck={false}
            style={MONO}
            value={chosen.join('\n')}
            onChange={(text) => onChoose(text === '' ? [] : text.split('\n'))}
          />
        )}
      </div>
    </section>
  );
}

interface MergeDialogProps<Name extends string> {
  /** By the label of the field. */
  merges: Record<Name, Merge>;
  onMerged: (texts: Record<Name, string>) => void;
  onClose: () => void;
}

/** Asks for a choice wherever two changes clash. Everything else of both is kept. */
export function MergeDialog<Name extends string>({
  merges,
  onMerged,
  onClose,
}: MergeDialogProps<Name>): ReactNode {
  const [choices, setChoices] = useState<Partial<Record<number, string[]>>>({});
  const clashes = Object.entries<Merge>(merges).flatMap(([name, merge]) =>
    merge.flatMap((clash, at) => {
      if (!isClash(clash)) return [];
      const above = textOfMerge(merge.slice(0, at))
        .split('\n')
        .filter((line) => line.trim());
      return { name, clash, above: above.slice(-CONTEXT_LINES) };
    }),
  );
  const left = clashes.filter((_each, at) => !choices[at]).length;

  function finish(): void {
    const choose = (clash: Clash): string[] =>
      choices[clashes.findIndex((each) => each.clash === clash)] ?? [];
    onMerged(textsOf(merges, choose));
    onClose();
  }

  return (
    <FormDialog
      wide
      title={`Resolve ${countOf(clashes.length, 'conflict')}`}
      description="Both of you changed these lines. Every other change, yours and theirs, is kept."
      command={{ isPending: false, error: null }}
      submitLabel="Put the result in my draft"
      disabledReason={left > 0 ? `${countOf(left, 'conflict')} to go.` : undefined}
      onSubmit={finish}
      onClose={onClose}
    >
      {clashes.map(({ name, ...rest }, at) => (
        <ClashEditor
          key={at}
          title={`${name}: conflict ${at + 1} of ${clashes.length}`}
          chosen={choices[at]}
          onChoose={(lines) => setChoices({ ...choices, [at]: lines })}
          {...rest}
        />
      ))}
    </FormDialog>
  );
}
