import { useEffect, useMemo, useRef } from 'react';
import { hashJson } from '../../../core/hash.ts';
import { isObject } from '../../../core/json.ts';
import { parseStrictJson } from '../../../core/strict-json.ts';
import type { Artefact, ArtefactContent } from '../../../generated/api.ts';
import { useCommand, type Command } from '../../api/use-command.ts';
import { useDraft } from '../../api/use-draft.ts';
import { textOf } from '../../domain/studio/content-diff.tsx';

interface Unsaved {
  text: string;
  /** The hash of the saved content from which the edit began. */
  base: string | undefined;
}

export interface WorkingCopy {
  text: string;
  savedText: string;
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
  keepMine: () => void;
  drop: () => void;
}

export function readContent(text: string): { content?: ArtefactContent; fault?: string } {
  try {
    const content = parseStrictJson(text);
    return isObject(content) ? { content } : { fault: 'The document must be a JSON object.' };
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

/** The text being edited. It stays in this browser until it is saved or dropped, whatever the server's copy does. */
export function useWorkingCopy(artefact: Artefact): WorkingCopy {
  const { id, row_version } = artefact;
  const saved = artefact.draft ?? artefact.published;
  const command = useCommand('/studio/artefacts/{id}');
  const [unsaved, setUnsaved, drop] = useDraft<Unsaved | null>(`studio.${id}`, null);
  const savedText = useMemo(() => textOf(saved?.content), [saved?.content]);
  const text = unsaved?.text ?? savedText;
  const { content, fault, hash } = useMemo(() => {
    const read = readContent(text);
    return { ...read, hash: read.content && hashJson(read.content) };
  }, [text]);
  const latestText = useRef(text);
  useEffect(() => void (latestText.current = text));

  const isUnsaved = unsaved !== null && (hash === undefined || hash !== saved?.artefact_hash);
  const isInConflict = isUnsaved && unsaved.base !== saved?.artefact_hash && !command.isPending;

  async function save(): Promise<Artefact | undefined> {
    if (!isUnsaved) return artefact;
    const result =
      content && (await command.run({ params: { path: { id } }, body: { row_version, content } }));
    if (!result) return undefined;
    // Whatever was typed while the request was on its way is an edit of what it saved.
    if (latestText.current === text) drop();
    else setUnsaved({ text: latestText.current, base: (result.draft ?? result.published)?.artefact_hash });
    return result;
  }

  return {
    text,
    savedText,
    content,
    isUnsaved,
    isInConflict,
    obstacle: isInConflict
      ? 'Choose between your edit and the saved one first.'
      : isUnsaved
        ? fault
        : undefined,
    command,
    edit: (next) =>
      next === savedText
        ? drop()
        : setUnsaved({ text: next, base: isUnsaved ? unsaved.base : saved?.artefact_hash }),
    save,
    keepMine() {
      command.reset();
      setUnsaved({ text, base: saved?.artefact_hash });
    },
    drop() {
      command.reset();
      drop();
    },
  };
}
