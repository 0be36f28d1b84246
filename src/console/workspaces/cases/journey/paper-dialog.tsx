import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { http } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { refreshAll } from '#console/api/refresh.ts';
import { useUpload } from '#console/api/upload.ts';
import { newIdempotencyKey } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { FileField, Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { refTo } from '#core/cases/paper-ref.ts';
import type { Case, Journey, NewPaper, Paper, StageNeed } from '#generated/api.ts';
import { PAPER_FORMS, type Answers, type PaperField, type PaperForm } from './paper-forms.ts';

interface PaperDialogProps {
  theCase: Case;
  journey: Journey;
  need: StageNeed;
  onClose: () => void;
}

interface AnswerProps {
  field: PaperField;
  autoFocus: boolean;
  value: string;
  onChange: (value: string) => void;
}

function Answer({ field: { options, longest, isOptional, ...field }, ...control }: AnswerProps): ReactNode {
  const props = { ...field, ...control };
  if (options) return <Select options={options} {...props} />;
  if (longest) return <TextField required={!isOptional} maxLength={longest} {...props} />;
  return <TextArea required={!isOptional} rows={2} maxLength={8000} {...props} />;
}

const withNewKey = (): { headers: Record<string, string> } => ({
  headers: { 'Idempotency-Key': newIdempotencyKey() },
});

async function openDocument(id: string): Promise<unknown> {
  const path = { id };
  const { data } = await http.POST('/papers/{id}/token', { params: { path }, body: {}, ...withNewKey() });
  return (await http.GET('/papers/{id}/content', { params: { path, query: { token: data?.token ?? '' } } }))
    .data;
}

function WriteDialog({
  theCase,
  journey,
  need,
  onClose,
  form,
}: PaperDialogProps & { form: PaperForm }): ReactNode {
  const { id } = theCase;
  const authorId = useMe().id;
  const [typed, setTyped, discard] = useDraft<Answers>(`paper.${id}.${need.key}`, {});
  const earlier = useQuery({
    queryKey: ['paper to revise', need.id],
    queryFn: () => (need.id === null ? null : openDocument(need.id)),
    staleTime: Infinity,
    gcTime: 0,
  });
  const answers = { ...form.begin(theCase, earlier.data ?? undefined), ...typed };

  // Storing what a paper already holds changes nothing, so a second try needs no key of the first.
  async function store(body: NewPaper): Promise<Paper> {
    return (await http.POST('/cases/{id}/papers', { params: { path: { id } }, body, ...withNewKey() }))
      .data as Paper;
  }
  const command = useMutation({
    async mutationFn() {
      const document = await form.compose(answers, {
        theCase,
        authorId,
        handovers: journey.handovers,
        storeText: async (key, title, markdown) => refTo(await store({ key, title, markdown })),
      });
      await store({ key: need.key, contract: need.contract, title: need.name, document: { ...document } });
      await refreshAll();
    },
    onSuccess() {
      discard();
      onClose();
    },
  });

  return (
    <FormDialog
      title={`${need.name} for ${id}`}
      command={command}
      submitLabel={`Store ${need.name}`}
      onSubmit={command.mutate}
      onClose={onClose}
    >
      {form.fields(answers).map((field, index) => (
        <Answer
          key={field.name}
          field={field}
          autoFocus={index === 0}
          value={answers[field.name] ?? ''}
          onChange={(value) => setTyped((now) => ({ ...now, [field.name]: value }))}
        />
      ))}
    </FormDialog>
  );
}

function UploadDialog({
  theCase: { id },
  need: { key, name, contract },
  onClose,
}: PaperDialogProps): ReactNode {
  const upload = useUpload<Paper>();
  const [file, setFile] = useState<File>();
  async function store(): Promise<void> {
    const query = { key, title: name, ...(contract && { contract }) };
    if (file && (await upload.run({ path: `/cases/${id}/files`, file, query }))) onClose();
  }
  return (
    <FormDialog
      title={`${name} for ${id}`}
      description="The case’s agent usually writes this. You can also store it from a file."
      command={upload}
      submitLabel={`Store ${name}`}
      onSubmit={store}
      onClose={onClose}
    >
      <FileField
        hint={contract && `A JSON document that meets the contract ${contract}.`}
        onChange={setFile}
      />
    </FormDialog>
  );
}

/** Stores a paper that the current stage needs, under the key and contract that the manifest names. */
export function PaperDialog(props: PaperDialogProps): ReactNode {
  const form = PAPER_FORMS[props.need.contract ?? ''];
  return form ? <WriteDialog {...props} form={form} /> : <UploadDialog {...props} />;
}
