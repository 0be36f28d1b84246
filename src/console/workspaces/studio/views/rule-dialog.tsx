import type { ReactNode } from 'react';
import { useDraft } from '#console/api/use-draft.ts';
import { useDirectoryOptions } from '#console/domain/cases/use-directory-options.ts';
import { useTargetOptions } from '#console/domain/control/target-select.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, Select, TextArea, TextField, type Option } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { itemsOf } from '#console/ui/typed-list.ts';
import { hashJson } from '#core/json/hash.ts';
import { FINDING_KINDS } from '#core/review/finding.ts';
import { labelOf } from '#core/text/words.ts';
import { ANY_WRITE, conditionOf, termsOfCondition } from '#core/writes/rule-form.ts';
import type { PolicyEffect, PolicyRule, Risk } from '#generated/api.ts';

const optionsFrom = (values: readonly string[]): Option[] =>
  values.map((value) => ({ value, label: labelOf(value) }));
const OUTCOMES: Option<PolicyEffect>[] = [
  { value: 'gate', label: 'Wait at a gate' },
  { value: 'deny', label: 'Refuse it' },
  { value: 'hold', label: 'Hold it for a batch' },
  { value: 'allow', label: 'Let it run' },
];

function fieldsOf(rule?: PolicyRule) {
  const terms = rule ? termsOfCondition(rule.when) : ANY_WRITE;
  const { tables, columns, moreRowsThan = '', ...lists } = terms ?? ANY_WRITE;
  const {
    id = '',
    when = '',
    effect = 'gate',
    reason = '',
    approvals = 1,
    teams = [],
    passkey = false,
    risk = '',
  } = rule ?? {};
  return {
    ...{ ...lists, tables: tables.join(', '), columns: columns.join(', '), rows: String(moreRowsThan) },
    ...{ id, when, effect, reason, approvals: String(approvals), teams, passkey, risk, isCustom: !terms },
  };
}

type Fields = ReturnType<typeof fieldsOf>;

function whenOf({ isCustom, when, tables, columns, rows, ...lists }: Fields): string {
  const terms = {
    ...lists,
    tables: itemsOf(tables),
    columns: itemsOf(columns),
    moreRowsThan: rows === '' ? undefined : Number(rows),
  };
  return isCustom
    ? when
    : conditionOf(
        lists.on === 'reads' ? { ...terms, operations: [], findings: [], moreRowsThan: undefined } : terms,
      );
}

function ruleOf(fields: Fields): PolicyRule {
  const { id, effect, reason, approvals, teams, passkey, risk } = fields;
  const gate = {
    ...(Number(approvals) > 1 && { approvals: Number(approvals) }),
    ...(teams.length > 0 && { teams }),
    ...(passkey && { passkey }),
    ...(risk && { risk: risk as Risk }),
  };
  return {
    id: id.trim().toLowerCase(),
    when: whenOf(fields),
    effect,
    ...(effect === 'gate' && gate),
    reason: reason.trim(),
  };
}

interface PartProps {
  fields: Fields;
  setFields: (fields: Fields) => void;
}

function ConditionFields({ fields, setFields }: PartProps): ReactNode {
  const bind = binderOf(fields, setFields);
  const { connector: connectors } = useTargetOptions();
  if (fields.isCustom)
    return (
      <TextArea
        required
        spellCheck={false}
        label="Condition"
        hint="This condition is more than the form can say, so it is edited as CEL."
        {...bind('when')}
      />
    );
  const isWrite = fields.on === 'writes';
  return (
    <>
      <Segmented
        label="Applies to"
        options={[
          { value: 'writes', label: 'Writes' },
          { value: 'reads', label: 'Reads' },
        ]}
        {...bind('on')}
      />
      {connectors.length > 1 && (
        <CheckboxGroup label="Only in these connectors" options={connectors} {...bind('connectors')} />
      )}
      {isWrite && (
        <CheckboxGroup
          label="Only these operations"
          options={optionsFrom(['insert', 'update', 'delete', 'request'])}
          {...bind('operations')}
        />
      )}
      <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
        <TextField
          spellCheck={false}
          label="Tables"
          placeholder="Any"
          hint="With commas between."
          {...bind('tables')}
        />
        <TextField
          spellCheck={false}
          label="Columns"
          placeholder="Any"
          hint="As table.column."
          pattern="(\s*[^,.\s][^,]*\.[^,]+,?)*\s*"
          title="A table, a dot and a column, such as payments.amount"
          {...bind('columns')}
        />
        {isWrite && (
          <TextField
            type="number"
            min={0}
            max={1_000_000_000}
            label="More rows than"
            placeholder="Any"
            {...bind('rows')}
          />
        )}
      </div>
      {isWrite && (
        <details open={fields.findings.length > 0 || undefined}>
          <summary className="more">Only with a finding</summary>
          <CheckboxGroup label="Findings" options={optionsFrom(FINDING_KINDS)} {...bind('findings')} />
        </details>
      )}
    </>
  );
}

function DeciderFields({ fields, setFields }: PartProps): ReactNode {
  const bind = binderOf(fields, setFields);
  const { teams } = useDirectoryOptions();
  const turns = teams('').length > 1 || fields.teams.length > 0 ? [...fields.teams, ''].slice(0, 5) : [];
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          required
          type="number"
          min={1}
          max={5}
          label="Approvals"
          hint={fields.teams.length > 1 && 'At least one from each team.'}
          {...bind('approvals')}
        />
        <Select
          label="Risk"
          options={[{ value: '', label: 'Not set' }, ...optionsFrom(['low', 'medium', 'high'])]}
          {...bind('risk')}
        />
        {turns.map((team, index) => (
          <Select
            key={index}
            label={index === 0 ? 'Who decides' : `Then, in turn ${index + 1}`}
            options={teams(index === 0 ? 'The owning team, or any approver' : 'Nobody else').filter(
              ({ value }) => value === team || !fields.teams.includes(value),
            )}
            value={team}
            onChange={(chosen) => setFields({ ...fields, teams: turns.with(index, chosen).filter(Boolean) })}
          />
        ))}
      </div>
      <Checkbox label="Each approval is signed with a passkey" {...bind('passkey')} />
    </>
  );
}

interface RuleDialogProps {
  policy: string;
  /** Without it, the dialog adds one. */
  rule?: PolicyRule;
  takenIds: string[];
  onDone: (rule: PolicyRule) => void;
  onClose: () => void;
}

export function RuleDialog({ policy, rule, takenIds, onDone, onClose }: RuleDialogProps): ReactNode {
  const [fields, setFields, discard] = useDraft(`rule.${policy}.${hashJson(rule ?? null)}`, fieldsOf(rule));
  const bind = binderOf(fields, setFields);
  const made = ruleOf(fields);
  return (
    <FormDialog
      title={rule ? `Edit ${rule.id}` : 'Add a rule'}
      submitLabel="Put it in the draft"
      command={{ isPending: false, error: null }}
      disabledReason={
        made.id !== rule?.id && takenIds.includes(made.id) ? 'Another rule has that name.' : undefined
      }
      onSubmit={() => {
        onDone(made);
        discard();
        onClose();
      }}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        spellCheck={false}
        label="Name"
        placeholder="large-refunds"
        pattern="\s*[A-Za-z][A-Za-z0-9_\-]{0,62}\s*"
        title="Letters, digits, - and _, starting with a letter"
        {...bind('id')}
      />
      <ConditionFields {...{ fields, setFields }} />
      <Select label="Outcome" options={OUTCOMES} {...bind('effect')} />
      {fields.effect === 'gate' && <DeciderFields {...{ fields, setFields }} />}
      <TextField
        required
        label="Reason"
        hint="The agent and the approver both see it."
        pattern=".*\S.*"
        maxLength={500}
        {...bind('reason')}
      />
    </FormDialog>
  );
}
