import type { Attachment } from '#generated/api.ts';
import { sendFile } from '#console/api/upload.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { createStore } from '#console/ui/store.ts';

const MOST_ATTACHMENTS = 10;

interface Transfer {
  uploading?: { name: string; progress: number };
  /** Why each of the files last chosen was not taken. */
  refusals: Error[];
}

export interface Attachments extends Transfer {
  files: Attachment[];
  add: (chosen: File[]) => Promise<void>;
  /** Takes over files that are up already. */
  keep: (stored: Attachment[]) => void;
  remove: (...ids: string[]) => void;
  discard: () => void;
}

/** By draft, since an upload outlasts the form in which it began. */
const transfers = createStore<Partial<Record<string, Transfer>>>({});
const IDLE: Transfer = { refusals: [] };

/** Files go up as soon as they are chosen, so that the draft can keep them through a reload. */
export function useAttachments(draft: string): Attachments {
  const [files, setFiles, discardFiles, latest] = useDraft<Attachment[]>(`${draft}.files`, []);
  const transfer = transfers.useValue()[draft] ?? IDLE;
  const report = (next: Transfer): void => transfers.set({ ...transfers.get(), [draft]: next });
  const without = (ids: string[]): Attachment[] => latest().filter(({ id }) => !ids.includes(id));
  const keep = (stored: Attachment[]): void => setFiles([...without(stored.map(({ id }) => id)), ...stored]);

  async function add(chosen: File[]): Promise<void> {
    const refusals: Error[] = [];
    for (const file of chosen) {
      const showProgress = (progress: number): void =>
        report({ refusals, uploading: { name: file.name, progress } });
      try {
        if (latest().length >= MOST_ATTACHMENTS)
          throw new Error(`${file.name} was left out: the limit is ${MOST_ATTACHMENTS} files.`);
        showProgress(0);
        keep([await sendFile<Attachment>({ path: '/client/attachments', file }, showProgress)]);
      } catch (error) {
        refusals.push(error as Error);
      }
    }
    report({ refusals });
  }

  function discard(): void {
    discardFiles();
    report(IDLE);
  }

  return { ...transfer, files, add, keep, remove: (...ids) => setFiles(without(ids)), discard };
}
