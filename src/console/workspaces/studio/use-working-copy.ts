import { useMemo } from 'react';
import { hashJson } from '#core/json/hash.ts';
import { isObject } from '#core/json/json.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import type { Artefact, ArtefactContent } from '#generated/api.ts';
import { useCommand, type Command } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { textOf } from '#console/domain/studio/content-diff.tsx';
import { explain } from '#console/ui/explain.ts';

interface Unsaved {
  text: string;
  /** The hash of the saved content from which the edit began. */
  base: string | undefined;
  /** That content, kept so that a change under the edit can be merged. */
  baseText?: string;
}

export interface WorkingCopy {
  text: string;
  savedText: string;
  /** The saved text from which this edit began. */
  baseText: string;
  /** Absent while the text is not a JSON object. */
  content?: ArtefactContent;
  isUnsaved: boolean;
  /** The saved content has changed since this edit began. */
  isInConflict: boolean;
  /** Why it cannot be saved as it is. */
  obstacle?: string;
  command: Command<'/studio/artefacts/{id}'>;
  edit: (text: string) => void;
  /** Gives the artefact as it then is, or undefined if saving failed. */
  save: () => Promise<Artefact | undefined>;
  /** Ends a conflict, with a text that has taken the saved one into account. */
  rebase: (text: string) => void;
  drop: () => void;
}

export function readContent(text: string): { content?: ArtefactContent; fault?: string } {
  try {
    const content = parseStrictJson(text);
    return isObject(content) ? { content } : { fault: 'The document must be a JSON object.' };
  } catch (error) {
    return { fault: explain(error as Error) };
  }
}

function editOf({ draft, published }: Artefact, text: string): Unsaved {
  const saved = draft ?? published;
  return { text, base: saved?.artefact_hash, baseText: textOf(saved?.content) };
}

/** The text being edited. It stays in this tab until it is saved or dropped, whatever the server's copy does. */
export function useWorkingCopy(artefact: Artefact): WorkingCopy {
  const { id, row_version } = artefact;
  const saved = artefact.draft ?? artefact.published;
  const command = useCommand('/studio/artefacts/{id}');
  const [unsaved, setUnsaved, drop, latest] = useDraft<Unsaved | null>(`studio.${id}`, null);
  const savedText = useMemo(() => textOf(saved?.content), [saved?.content]);
  const text = unsaved?.text ?? savedText;
  const { content, fault, hash } = useMemo(() => {
    const read = readContent(text);
    return { ...read, hash: read.content && hashJson(read.content) };
  }, [text]);

  const isUnsaved = unsaved !== null && (hash === undefined || hash !== saved?.artefact_hash);
  const isInConflict = isUnsaved && unsaved.base !== saved?.artefact_hash && !command.isPending;

  async function save(): Promise<Artefact | undefined> {
    if (!isUnsaved) return artefact;
    const result =
      content && (await command.run({ params: { path: { id } }, body: { row_version, content } }));
    if (!result) return undefined;
    // Whatever was typed while the request was on its way is an edit of what it saved.
    const typed = latest()?.text ?? text;
    if (typed === text) drop();
    else setUnsaved(editOf(result, typed));
    return result;
  }

  return {
    text,
    savedText,
    baseText: unsaved?.baseText ?? '',
    content,
    isUnsaved,
    isInConflict,
    obstacle: isInConflict ? 'Merge the other change first.' : isUnsaved ? fault : undefined,
    command,
    edit: (next) =>
      next === savedText
        ? drop()
        : setUnsaved(isUnsaved ? { ...unsaved, text: next } : editOf(artefact, next)),
    save,
    rebase(next) {
      command.reset();
      setUnsaved(editOf(artefact, next));
    },
    drop() {
      command.reset();
      drop();
    },
  };
}
