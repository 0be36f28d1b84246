import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Permission, PermissionStage } from '#generated/api.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { TONE_TEXT } from '#console/ui/tone.ts';
import { EFFECTS } from './effects.ts';

const STAGES: Record<PermissionStage['stage'], string> = {
  stop: 'Stop',
  capability: 'Capability',
  policy: 'Policy',
  grant: 'Grant',
  scope: 'Scope',
};

export function Outcome({
  permission: { effect, reason, stage, rule, stages },
}: {
  permission: Permission;
}): ReactNode {
  const { outcome, tone, icon } = EFFECTS[effect];
  const approvals =
    effect === 'gate' && rule?.approvals && rule.approvals > 1 ? `, for ${rule.approvals} approvals` : '';
  return (
    <div className="space-y-3">
      <Notice
        quiet
        tone={tone}
        icon={icon}
        title={outcome + approvals + (rule?.passkey ? ', signed with a passkey' : '')}
      >
        {stage === 'policy' && rule && (
          <>
            The rule <strong className="font-medium">{rule.id}</strong> of the policy {rule.policy}{' '}
            decides.{' '}
          </>
        )}
        <Text>{reason}</Text>
      </Notice>
      <ol aria-label="The permission pipeline" className="space-y-1.5">
        {stages.map((step) => {
          const { icon: Icon, label, tone } = EFFECTS[step.effect];
          return (
            <li key={step.stage} className="grid grid-cols-[auto_4.5rem_minmax(0,1fr)] gap-x-2">
              <Icon role="img" aria-label={label} className={clsx('mt-0.75 size-3.5', TONE_TEXT[tone])} />
              <span className="font-medium">{STAGES[step.stage]}</span>
              <span className="wrap-anywhere text-muted">
                <Text>{step.reason}</Text>
              </span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
