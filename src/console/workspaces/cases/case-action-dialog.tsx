import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { useDirectoryOptions } from '#console/domain/cases/use-directory-options.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { ReasonField, Select } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { CASE_RULES, hasEnded } from '#core/cases/case-rules.ts';
import { countOf } from '#core/text/words.ts';
import type { CaseAction } from '#generated/api.ts';
import type { CaseProps } from './case-props.ts';
import { useJourney } from './journey/use-journey.ts';

const WORDING: Record<CaseAction, { title: string; description: string; submitLabel: string }> = {
  assign: {
    title: 'Assign',
    description: 'The owner answers for the case, and the agent works it.',
    submitLabel: 'Assign case',
  },
  pause: {
    title: 'Pause',
    description: 'Agents can do nothing on it until it resumes. People can go on.',
    submitLabel: 'Pause case',
  },
  resume: { title: 'Resume', description: 'Agents can work on it again.', submitLabel: 'Resume case' },
  close: {
    title: 'Close',
    description: 'The work is finished. It can be reopened later.',
    submitLabel: 'Close case',
  },
  cancel: {
    title: 'Cancel',
    description: 'The work will not be done. What has already been changed stays changed.',
    submitLabel: 'Cancel case',
  },
  reopen: {
    title: 'Reopen',
    description: 'Agents and people can work on it again.',
    submitLabel: 'Reopen case',
  },
};

export function CaseActionDialog({
  theCase,
  action,
  onClose,
}: CaseProps & { action: CaseAction; onClose: () => void }): ReactNode {
  const { id, row_version, waiting_on } = theCase;
  const { title, ...wording } = WORDING[action];
  const { needsReason, to } = CASE_RULES[action];
  const { owners, agents, teams } = useDirectoryOptions();
  const [command, reason, setReason] = useDraftCommand('/cases/{id}/actions', `${action}.${id}`, '');
  // Only what was touched is sent, so that a colleague's change to the other field stands.
  const [chosen, setChosen] = useState<{
    owner_id?: string | null;
    agent_id?: string | null;
    team_id?: string | null;
    case_type?: string;
  }>({});
  const types = useJourney(id).data?.case_types ?? [];
  const type = chosen.case_type ?? theCase.case_type;
  const shown = {
    owner_id: theCase.owner?.id,
    agent_id: theCase.agent?.id,
    team_id: theCase.team?.id,
    ...chosen,
  };

  const isClosing = action === 'close';
  const { data } = api.useQuery(
    'get',
    '/cases/{id}/verdict',
    { params: { path: { id } } },
    { enabled: isClosing },
  );
  const objection = isClosing && data?.closing !== 'allowed' ? data : undefined;
  const isBlocked = objection?.closing === 'blocked';

  async function submit(): Promise<void> {
    if (
      !(await command.run({
        params: { path: { id } },
        body: { action, row_version, reason: reason.trim() || undefined, ...chosen },
      }))
    )
      return;
    onClose();
  }

  return (
    <FormDialog
      title={`${title} ${id}`}
      {...wording}
      {...(objection?.closing === 'warned' && { submitLabel: 'Close case without proof' })}
      variant={action === 'cancel' ? 'danger' : 'primary'}
      cancelLabel={action === 'cancel' ? 'Keep it' : undefined}
      disabledReason={
        action === 'assign' && Object.keys(chosen).length === 0
          ? 'Change something first.'
          : isBlocked
            ? objection.explanation
            : undefined
      }
      command={command}
      onSubmit={submit}
      onClose={onClose}
    >
      {objection && (
        <Notice tone={isBlocked ? 'bad' : 'warn'} title={objection.explanation}>
          {isBlocked &&
            'It can be closed once a claim is verified. If the work will not be done, cancel the case.'}
        </Notice>
      )}
      {to && hasEnded(to) && waiting_on.length > 0 && (
        <Notice tone="warn">
          This withdraws {countOf(waiting_on.length, 'item')} that nobody has decided yet.
        </Notice>
      )}
      {action === 'assign' ? (
        <div className="grid gap-3 sm:grid-cols-2">
          <Select
            autoFocus
            label="Owner"
            name="owner_id"
            options={owners('Nobody')}
            value={shown.owner_id ?? ''}
            onChange={(value) => setChosen({ ...chosen, owner_id: value || null })}
          />
          <Select
            label="Agent"
            name="agent_id"
            options={agents('None')}
            value={shown.agent_id ?? ''}
            onChange={(value) => setChosen({ ...chosen, agent_id: value || null })}
          />
          {teams('').length > 1 && (
            <Select
              label="Team"
              name="team_id"
              className="sm:col-span-2"
              hint="Its approvers decide the case’s new gates, unless a rule or the connector’s owner says otherwise."
              options={teams('None')}
              value={shown.team_id ?? ''}
              onChange={(value) => setChosen({ ...chosen, team_id: value || null })}
            />
          )}
          {types.length > 1 && (
            <Select
              label="Type"
              name="case_type"
              className="sm:col-span-2"
              hint={`${types.find(({ key }) => key === type)?.description ?? ''} The type decides what proof the case needs, and can be set only once.`}
              options={types.map(({ key, name }) => ({ value: key, label: name }))}
              value={type}
              onChange={(case_type) => setChosen({ ...chosen, case_type })}
            />
          )}
        </div>
      ) : (
        <ReasonField
          required={needsReason}
          label={needsReason ? 'Reason' : 'Reason (optional)'}
          value={reason}
          onChange={setReason}
        />
      )}
    </FormDialog>
  );
}
