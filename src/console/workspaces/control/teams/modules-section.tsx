import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand, useDraftCommand } from '#console/api/use-command.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import type { ModuleLink, Team } from '#generated/api.ts';
import { keyFromName } from '../key-from-name.ts';

function AddModuleDialog({ count, onClose }: { count: number; onClose: () => void }): ReactNode {
  const [command, title, setTitle] = useDraftCommand('/control/modules', 'module', '');
  const module = keyFromName(title).replaceAll('-', '_') || `module_${count + 1}`;
  return (
    <FormDialog
      title="Add a module"
      description="It begins with one stage and one type of case. Add more in Studio."
      submitLabel="Add the module"
      command={command}
      onSubmit={async () => (await command.run({ body: { module, title } })) && onClose()}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        name="module"
        label="Name"
        placeholder="Claims handling"
        hint={title.trim() && `Rules and agents will call it ${module}.`}
        maxLength={60}
        value={title}
        onChange={setTitle}
      />
    </FormDialog>
  );
}

export function ModulesSection({ modules, teams }: { modules: ModuleLink[]; teams: Team[] }): ReactNode {
  const command = useCommand('/control/modules/{id}');
  const missingRole = useMissingRole('addModule');
  return (
    <Section
      title="Modules"
      description="A module is a line of work with its own stages. A retired one takes no new case, and its open cases go on."
      actions={
        <DialogButton
          icon={Plus}
          disabledReason={missingRole}
          dialog={(close) => <AddModuleDialog count={modules.length} onClose={close} />}
        >
          Add a module
        </DialogButton>
      }
    >
      <ErrorNotice error={command.error} />
      <ul className="box divide-y">
        {modules.map(({ module, title, retired }) => (
          <li key={module} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
            <span className="font-medium wrap-anywhere">
              <Text>{title}</Text>
            </span>
            <Id>{module}</Id>
            {retired && <Badge label="Retired" />}
            <span className="ml-auto text-muted">
              <Text>{teams.find(({ terms }) => terms.modules?.includes(module))?.terms.name ?? ''}</Text>
            </span>
            <Button
              size="sm"
              aria-label={`${retired ? 'Bring back' : 'Retire'} ${title}`}
              disabledReason={missingRole}
              onClick={() =>
                void command.run({ params: { path: { id: module } }, body: { retired: !retired } })
              }
            >
              {retired ? 'Bring back' : 'Retire'}
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
