import { Paperclip, X } from 'lucide-react';
import { useRef, type ChangeEvent, type ReactNode } from 'react';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { AttachmentName } from '#console/domain/requests/conversation.tsx';
import { Button } from '#console/ui/button.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';
import type { Attachments } from './use-attachments.ts';

export function AttachmentField({ files, uploading, refusals, add, remove }: Attachments): ReactNode {
  const picker = useRef<HTMLInputElement>(null);

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    void add([...(target.files ?? [])]);
    // Otherwise choosing the same file again would not count as a change.
    target.value = '';
  }

  return (
    <div className="space-y-2">
      {files.length > 0 && (
        <ul aria-label="Attached files" className="box divide-y">
          {files.map((file) => (
            <li key={file.id} className="flex items-center justify-between gap-2 pl-3">
              <AttachmentName {...file} />
              <Button
                variant="quiet"
                size="lg"
                icon={X}
                aria-label={`Remove ${file.name}`}
                onClick={() => remove(file.id)}
              />
            </li>
          ))}
        </ul>
      )}
      {uploading && <ProgressBar label={`Uploading ${uploading.name}`} value={uploading.progress} max={1} />}
      {refusals.map((error, index) => (
        <ErrorNotice key={index} error={error} />
      ))}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <input ref={picker} type="file" multiple hidden onChange={choose} />
        <Button
          size="lg"
          icon={Paperclip}
          isPending={Boolean(uploading)}
          onClick={() => picker.current?.click()}
        >
          Attach files
        </Button>
        <p className="text-sm text-muted">Up to {formatBytes(LIMITS.fileBytes)} each</p>
      </div>
    </div>
  );
}
