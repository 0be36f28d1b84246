import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useDraftCommand } from '#console/api/use-command.ts';
import { CaseTypeSelect } from '#console/domain/cases/case-type-select.tsx';
import { PRIORITIES } from '#console/domain/cases/looks.ts';
import { chosenModule, useModuleOptions } from '#console/domain/cases/modules.ts';
import { useDirectoryOptions } from '#console/domain/cases/use-directory-options.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextArea, TextField } from '#console/ui/fields.tsx';
import type { Priority } from '#generated/api.ts';

const EMPTY = {
  title: '',
  description: '',
  module: 'support',
  case_type: '',
  priority: 'normal' as Priority,
  customer_id: '',
  agent_id: '',
};
const PRIORITY_OPTIONS = Object.entries(PRIORITIES).map(([value, { label }]) => ({
  value: value as Priority,
  label,
}));

export function NewCaseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const { customers, agents } = useDirectoryOptions();
  const [command, typed, setDraft] = useDraftCommand('/cases', 'new-case', EMPTY);
  const modules = useModuleOptions('in use');
  const draft = { ...typed, module: chosenModule(typed.module, modules) };
  const bind = <Name extends keyof typeof EMPTY>(name: Name) => ({
    name,
    value: draft[name],
    onChange: (value: (typeof EMPTY)[Name]) => setDraft({ ...draft, [name]: value }),
  });

  async function submit(): Promise<void> {
    const opened = await command.run({
      body: {
        ...draft,
        case_type: draft.case_type || undefined,
        customer_id: draft.customer_id || undefined,
        agent_id: draft.agent_id || undefined,
      },
    });
    if (!opened) return;
    await navigate({ to: '/cases/$id', params: { id: opened.id } });
  }

  return (
    <FormDialog
      title="New case"
      command={command}
      submitLabel="Open case"
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField autoFocus required label="Title" maxLength={200} {...bind('title')} />
      <TextArea label="Description" maxLength={8000} {...bind('description')} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Select
          label="Module"
          options={modules}
          {...bind('module')}
          onChange={(module) => setDraft({ ...draft, module, case_type: '' })}
        />
        <CaseTypeSelect module={draft.module} {...bind('case_type')} />
        <Select label="Priority" options={PRIORITY_OPTIONS} {...bind('priority')} />
        <Select label="Customer" options={customers('None')} {...bind('customer_id')} />
        <Select label="Agent" options={agents('None yet')} {...bind('agent_id')} />
      </div>
    </FormDialog>
  );
}
