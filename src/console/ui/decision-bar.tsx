import { Check, type LucideIcon } from 'lucide-react';
import { use, useRef, useState, type ReactNode } from 'react';
import { DecisionScopeContext } from '#console/decision-scope.ts';
import { Button } from './button.tsx';
import { ReasonField } from './fields.tsx';
import { Form } from './form.tsx';
import { useHotkey } from './hotkeys.ts';
import { ErrorNotice } from './notice.tsx';
import { distrustKeys } from './stray-keys.ts';

export interface Objection<Choice> {
  choice: Choice;
  label: string;
  /** Names the consequence, such as "Reject and tell the agent". */
  submitLabel: string;
  prompt: string;
  isDanger?: boolean;
}

interface Objecting<Choice> {
  /** The ways of saying no. Each needs a reason, and `r` starts the first. */
  objections: Objection<Choice>[];
  onObject: (choice: Choice) => void;
  reason: string;
  onReasonChange: (reason: string) => void;
}

/** For a decision that keeps no reason. */
interface Rejecting {
  onReject: () => void;
}

interface DecisionBarProps {
  command: { isPending: boolean; error: Error | null; reset: () => void };
  /** Names the consequence, such as "Approve and update 3 rows in policies". */
  approveLabel: string;
  /** For an approval that destroys something. Its button is then red, with this icon. */
  dangerIcon?: LucideIcon;
  onApprove: () => void;
  /** Why the viewer cannot decide at all, and who can. */
  disabledReason?: string;
  /** Why it cannot be approved, although it can still be refused. */
  cannotApprove?: string;
  /** Shown beside the buttons: the hash check. */
  children?: ReactNode;
}

export function DecisionBar<Choice extends string>(
  props: DecisionBarProps & (Objecting<Choice> | Rejecting),
): ReactNode {
  const { command, disabledReason, dangerIcon } = props;
  const objections = 'objections' in props ? props.objections : [];
  const scope = use(DecisionScopeContext);
  const cannotApprove = props.cannotApprove ?? scope?.cannotApprove;
  const field = useRef<HTMLTextAreaElement>(null);
  const approveButton = useRef<HTMLButtonElement>(null);
  const rejectButton = useRef<HTMLButtonElement>(null);
  const [objection, setObjection] = useState<Objection<Choice>>();

  function begin(next: Objection<Choice> | undefined): void {
    if (command.isPending) return;
    command.reset();
    setObjection(next);
  }
  function beginByKey(): void {
    const [first] = objections;
    if (objection) field.current?.focus();
    else if (rejectButton.current) rejectButton.current.focus();
    // The reason that follows has no field to go to.
    else if (!first || disabledReason || command.isPending || scope?.isSettled) distrustKeys();
    else begin(first);
  }
  // It only moves the focus: approving takes Enter as well, so no stray key does it.
  useHotkey('a', () => approveButton.current?.focus());
  useHotkey('r', beginByKey);

  if (objection && 'objections' in props) {
    return (
      <div onKeyDown={({ key }) => key === 'Escape' && begin(undefined)}>
        <Form
          command={command}
          submitLabel={objection.submitLabel}
          variant={objection.isDanger ? 'danger' : 'primary'}
          disabledReason={disabledReason}
          onSubmit={() => props.onObject(objection.choice)}
          onCancel={() => begin(undefined)}
        >
          <ReasonField
            ref={field}
            placeholder={objection.prompt}
            value={props.reason}
            onChange={props.onReasonChange}
          />
        </Form>
      </div>
    );
  }
  if (scope?.isSettled) return <ErrorNotice error={command.error} />;
  return (
    <>
      <ErrorNotice error={command.error} />
      {(disabledReason ?? scope?.cannotApprove) && <p>{disabledReason ?? scope?.cannotApprove}</p>}
      <div className="flex items-center gap-2 max-sm:flex-wrap">
        <Button
          ref={approveButton}
          variant={dangerIcon ? 'danger' : 'primary'}
          icon={dangerIcon ?? Check}
          className="shrink!"
          isPending={command.isPending}
          disabledReason={disabledReason ?? cannotApprove}
          onClick={props.onApprove}
        >
          {props.approveLabel}
        </Button>
        <div className="flex shrink-0 gap-2">
          {objections.toReversed().map((each) => (
            <Button key={each.choice} disabledReason={disabledReason} onClick={() => begin(each)}>
              {each.label}
            </Button>
          ))}
          {'onReject' in props && (
            <Button ref={rejectButton} disabledReason={disabledReason} onClick={props.onReject}>
              Reject
            </Button>
          )}
        </div>
      </div>
      {props.children && <div className="text-xs">{props.children}</div>}
    </>
  );
}
