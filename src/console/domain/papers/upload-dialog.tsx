import { useState, type ReactNode } from 'react';
import { useUpload } from '#console/api/upload.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { FileField, TextField } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { ProgressBar } from '#console/ui/progress-bar.tsx';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import type { Paper } from '#generated/api.ts';

interface UploadDialogProps {
  caseId: string;
  /** The paper of which the file will be the next version. */
  after?: Paper;
  onStored?: (paper: Paper) => void;
  onClose: () => void;
}

export function UploadDialog({ caseId, after, onStored, onClose }: UploadDialogProps): ReactNode {
  const upload = useUpload<Paper>();
  const [file, setFile] = useState<File>();
  const [same, setSame] = useState<Paper>();
  const [title, setTitle] = useState(after?.title ?? '');

  async function store(): Promise<void> {
    const query = { ...(after && { key: after.key }), ...(title.trim() && { title }) };
    const paper = file && (await upload.run({ path: `/cases/${caseId}/files`, file, query }));
    setSame(paper?.unchanged && paper);
    if (!paper || paper.unchanged) return;
    onClose();
    onStored?.(paper);
  }

  return (
    <FormDialog
      title={after ? 'Upload a new version' : 'Upload a paper'}
      description="In UTF-8 text, e-mail addresses, phone numbers and account numbers become handles. Anything else is stored as it is, and agents cannot open it."
      command={upload}
      submitLabel={after ? `Store as version ${after.latest_version + 1}` : `Store on ${caseId}`}
      onSubmit={store}
      onClose={onClose}
    >
      <FileField
        hint={`Up to ${formatBytes(LIMITS.fileBytes)}.${after ? '' : ' A file with the name of an earlier one becomes its next version.'}`}
        onChange={setFile}
      />
      <TextField
        label="Title"
        hint="If left empty, the file’s own title or name."
        maxLength={200}
        value={title}
        onChange={setTitle}
      />
      {same && (
        <Notice title="Nothing new was stored">
          Version {same.version} of {same.id} already holds exactly this.
        </Notice>
      )}
      {upload.isPending && <ProgressBar label="Uploading" value={upload.progress} max={1} />}
    </FormDialog>
  );
}
