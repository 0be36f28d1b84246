import { GitMerge } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import { hasClash, textsOf, type Merge } from './merge.ts';

interface MergeButtonProps<Name extends string> {
  /** Asked only on a press, since merging a long text takes a moment. */
  merge: () => Record<Name, Merge>;
  onMerged: (texts: Record<Name, string>) => void;
}

/** Takes another person's change into a draft, and asks only where the two clash. Key it by their version. */
export function MergeButton<Name extends string>({ merge, onMerged }: MergeButtonProps<Name>): ReactNode {
  const [clashing, setClashing] = useState<Record<Name, Merge>>();
  function start(): void {
    const merges = merge();
    if (hasClash(merges)) setClashing(merges);
    else onMerged(textsOf(merges));
  }
  return (
    <>
      <Button size="sm" icon={GitMerge} onClick={start}>
        Merge it into my draft
      </Button>
      {clashing && (
        <MergeDialog merges={clashing} onMerged={onMerged} onClose={() => setClashing(undefined)} />
      )}
    </>
  );
}
