import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { useTargetOptions } from '#console/domain/control/target-select.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextField, type Option } from '#console/ui/fields.tsx';
import type { Team, TeamTerms } from '#generated/api.ts';
import { keyFromName } from '../key-from-name.ts';

function draftOfTeam({
  name = '',
  members = [],
  connectors = [],
  modules = [],
  chase_after_hours,
  fallback,
}: Partial<TeamTerms> = {}) {
  return {
    name,
    members,
    connectors,
    modules,
    chase: String(chase_after_hours ?? ''),
    fallback: fallback?.team ?? '',
    after: String(fallback?.after_hours ?? ''),
  };
}

interface TeamDialogProps {
  /** Without it, the dialog adds one. */
  team?: Team;
  teams: Team[];
  onClose: () => void;
}

export function TeamDialog({ team: current, teams, onClose }: TeamDialogProps): ReactNode {
  // As it was when the form was filled, so that a colleague's edit meanwhile is a conflict and is not overwritten.
  const [team] = useState(current);
  const [draft, setDraft, discard] = useDraft(
    `team.${team?.id}.${team?.row_version}`,
    draftOfTeam(team?.terms),
  );
  const [add, edit] = [useCommand('/control/teams'), useCommand('/control/teams/{id}')];
  const bind = binderOf(draft, setDraft);
  const others = teams.filter(({ id }) => id !== team?.id);
  const targets = useTargetOptions();
  const free = (field: 'connectors' | 'modules', options: Option[]): Option[] =>
    options.filter(({ value }) => !others.some(({ terms }) => terms[field]?.includes(value)));
  const people = (api.useQuery('get', '/directory').data?.members ?? [])
    .filter(({ kind }) => kind === 'person')
    .map(({ id, name, roles }) => ({
      value: id,
      label: name,
      hint: roles.includes('approver') ? undefined : 'Not an approver',
    }))
    .sort((a, b) => Number(Boolean(a.hint)) - Number(Boolean(b.hint)));
  const [connectors, modules] = [free('connectors', targets.connector), free('modules', targets.module)];

  async function submit(): Promise<void> {
    const { chase, fallback, after, ...lists } = draft;
    const terms = {
      ...lists,
      chase_after_hours: Number(chase) || undefined,
      ...(fallback && { fallback: { team: fallback, after_hours: Number(after) } }),
    };
    const id = keyFromName(draft.name).slice(0, 32) || `team-${teams.length + 1}`;
    const saved = await (team
      ? edit.run({ params: { path: { id: team.id } }, body: { row_version: team.row_version, terms } })
      : add.run({ body: { id, terms } }));
    if (!saved) return;
    discard();
    onClose();
  }

  const hours = { type: 'number', min: 0.1, max: 2160, step: 'any' };
  return (
    <FormDialog
      title={team ? `Edit ${team.terms.name}` : 'Add a team'}
      description="Gates on what a team owns go to its approvers alone."
      submitLabel={team ? 'Save the team' : 'Add the team'}
      command={team ? edit : add}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        label="Name"
        placeholder="Payments"
        maxLength={80}
        {...bind('name')}
        name="terms/name"
      />
      <CheckboxGroup label="Members" options={people} {...bind('members')} />
      {connectors.length > 0 && (
        <CheckboxGroup label="Connectors that it owns" options={connectors} {...bind('connectors')} />
      )}
      {modules.length > 0 && (
        <CheckboxGroup label="Modules that it owns" options={modules} {...bind('modules')} />
      )}
      <fieldset className="space-y-1">
        <legend className="font-medium">When a gate waits</legend>
        <div className="grid gap-3 sm:grid-cols-3">
          <TextField
            {...hours}
            label="Remind after (hours)"
            placeholder="Never"
            {...bind('chase')}
            name="terms/chase_after_hours"
          />
          <Select
            label="Fallback"
            options={[
              { value: '', label: 'None' },
              ...others.map(({ id, terms }) => ({ value: id, label: terms.name })),
            ]}
            {...bind('fallback')}
          />
          {draft.fallback && (
            <TextField
              {...hours}
              required
              label="Fall back after (hours)"
              {...bind('after')}
              name="terms/fallback"
            />
          )}
        </div>
      </fieldset>
    </FormDialog>
  );
}

export function RemoveTeamDialog({
  team: { id, row_version, terms },
  onClose,
}: {
  team: Team;
  onClose: () => void;
}): ReactNode {
  const command = useCommand('/control/teams/{id}/remove');
  return (
    <FormDialog
      title={`Remove ${terms.name}`}
      variant="danger"
      submitLabel="Remove the team"
      command={command}
      onSubmit={async () =>
        (await command.run({ params: { path: { id } }, body: { row_version } })) && onClose()
      }
      onClose={onClose}
    >
      <p>Whatever waits for this team goes to every approver.</p>
    </FormDialog>
  );
}
