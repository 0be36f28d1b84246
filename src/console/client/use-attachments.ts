import { useRef, useState } from 'react';
import type { Attachment } from '../../generated/api.ts';
import { useUpload } from '../api/upload.ts';
import { useDraft } from '../api/use-draft.ts';

const MOST_ATTACHMENTS = 10;

export interface Attachments {
  files: Attachment[];
  uploading: { name: string; progress: number } | undefined;
  /** Why each of the files last chosen was not taken. */
  refusals: Error[];
  add: (chosen: File[]) => Promise<void>;
  remove: (id: string) => void;
  discard: () => void;
}

/** Files go up as soon as they are chosen, so that the draft can keep them through a reload. */
export function useAttachments(draft: string): Attachments {
  const [files, keep, discardDraft] = useDraft<Attachment[]>(`${draft}.files`, []);
  const [name, setName] = useState<string>();
  const [refusals, setRefusals] = useState<Error[]>([]);
  const upload = useUpload<Attachment>((error) => setRefusals((earlier) => [...earlier, error]));
  // An upload outlasts the render that began it, and a file may be removed meanwhile.
  const latest = useRef(files);
  const set = (next: Attachment[]): void => keep((latest.current = next));
  const remove = (id: string): void => set(latest.current.filter((file) => file.id !== id));

  async function add(chosen: File[]): Promise<void> {
    setRefusals([]);
    for (const file of chosen) {
      if (latest.current.length >= MOST_ATTACHMENTS) {
        const refusal = new Error(`${file.name} was left out: the limit is ${MOST_ATTACHMENTS} files.`);
        setRefusals((earlier) => [...earlier, refusal]);
        continue;
      }
      setName(file.name);
      const stored = await upload.run({ path: '/client/attachments', file });
      if (stored) set([...latest.current.filter(({ id }) => id !== stored.id), stored]);
    }
    setName(undefined);
  }

  function discard(): void {
    latest.current = [];
    setRefusals([]);
    discardDraft();
  }

  const uploading = name === undefined ? undefined : { name, progress: upload.progress };
  return { files, uploading, refusals, add, remove, discard };
}
