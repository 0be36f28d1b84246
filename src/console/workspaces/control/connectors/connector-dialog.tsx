import { useState, type ReactNode } from 'react';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, TextField } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { labelOf } from '#core/text/words.ts';
import type { Connector, ConnectorKindInfo } from '#generated/api.ts';
import { kindIn, takes } from '../connector-kinds.ts';
import { draftOf, settingsOf, usesVariable, type ConnectorDraft } from './connector-draft.ts';
import { HeaderFields, VARIABLE_FIELD } from './header-fields.tsx';
import { LimitFields } from './limit-fields.tsx';
import { MaskFields } from './mask-fields.tsx';
import { OptionFields } from './option-fields.tsx';
import { TablePicker } from './table-picker.tsx';

interface FieldsProps {
  draft: ConnectorDraft;
  kind: ConnectorKindInfo;
  edit: (fields: Partial<ConnectorDraft>) => void;
}

function AddressFields({ draft, kind, edit, isStored }: FieldsProps & { isStored: boolean }): ReactNode {
  if (!kind.address) return null;
  const { label = '', holds, example, secret } = kind.address;
  return (
    <div className="space-y-1">
      {usesVariable(draft, kind) ? (
        <TextField
          {...VARIABLE_FIELD}
          name="settings/address_env"
          label="Environment variable"
          hint={`Set it on the server to ${holds}. Only its name is stored.`}
          value={draft.variable}
          onChange={(variable) => edit({ variable })}
        />
      ) : (
        <TextField
          required={!(secret && isStored)}
          spellCheck={false}
          name="settings/address"
          label={label}
          hint={
            secret &&
            `It is stored encrypted, and never shown again.${isStored ? ' Leave this empty to keep it.' : ''}`
          }
          placeholder={secret && isStored ? 'Unchanged' : example}
          value={draft.address}
          onChange={(address) => edit({ address })}
        />
      )}
      {label && (
        <Checkbox
          label="Read the address from a variable"
          value={draft.isInVariable}
          onChange={(isInVariable) => edit({ isInVariable })}
        />
      )}
    </div>
  );
}

function OperationFields({ draft: { withheld }, kind, edit }: FieldsProps): ReactNode {
  return (
    <fieldset>
      <legend className="font-medium">What it may do</legend>
      <div className="flex flex-wrap gap-x-5 py-1">
        {kind.operations.map((operation) => (
          <Checkbox
            key={operation}
            label={labelOf(operation)}
            value={!withheld.includes(operation)}
            onChange={(isAllowed) =>
              edit({
                withheld: isAllowed
                  ? withheld.filter((other) => other !== operation)
                  : [...withheld, operation],
              })
            }
          />
        ))}
      </div>
      <p className="text-xs text-muted">
        Anything unticked is refused, whatever policy says. Without Verify, no write can be read back.
      </p>
    </fieldset>
  );
}

interface DialogProps {
  /** Without it, the dialog adds one. */
  connector?: Connector;
  kinds: ConnectorKindInfo[];
  onSaved: (id: string) => void;
  onClose: () => void;
}

export function ConnectorDialog({ connector: current, kinds, onSaved, onClose }: DialogProps): ReactNode {
  // As it was when the form was filled, so that a colleague's edit meanwhile is a conflict and is not overwritten.
  const [connector] = useState(current);
  const stored = draftOf(kindIn(kinds, connector?.settings.kind ?? ''), connector);
  const [typed, setDraft, discard] = useDraft(`connector.${connector?.id}.${connector?.row_version}`, stored);
  // A draft that an earlier version kept lacks the newer fields.
  const kept = { ...stored, ...typed };
  const kind = kindIn(kinds, kept.kind);
  // An address with a password in it stays out of the draft, which the browser stores.
  const [secret, setSecret] = useState('');
  const draft = kind.address?.secret ? { ...kept, address: secret } : kept;
  const edit = (fields: Partial<ConnectorDraft>): void =>
    kind.address?.secret && fields.address !== undefined
      ? setSecret(fields.address)
      : setDraft((old) => ({ ...old, ...fields }));
  const isStored =
    connector?.settings.kind === kind.kind && !connector.settings.address_env && !connector.address_fault;
  const [add, replace] = [useCommand('/control/connectors'), useCommand('/control/connectors/{id}')];

  async function submit(): Promise<void> {
    const settings = settingsOf(draft, kind, connector?.settings);
    const saved = await (connector
      ? replace.run({
          params: { path: { id: connector.id } },
          body: { row_version: connector.row_version, settings },
        })
      : add.run({ body: { id: draft.id.trim().toLowerCase(), settings } }));
    if (!saved) return;
    discard();
    onSaved(saved.id);
  }

  return (
    <FormDialog
      title={connector ? `Edit ${connector.id}` : 'Add a connector'}
      description={
        connector
          ? 'If you change its address, writes that were proposed for the old one will not run.'
          : 'Agents reach this system only through Countersign, and never see its credentials.'
      }
      submitLabel={connector ? 'Save and probe' : 'Add and probe'}
      command={connector ? replace : add}
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented
        label="Kind of system"
        options={kinds.map(({ kind: value, title }) => ({ value, label: title }))}
        value={draft.kind}
        onChange={(chosen) => edit({ kind: chosen })}
      />
      <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
        <TextField
          autoFocus
          required
          name="settings/title"
          label="Name"
          placeholder="Billing database"
          maxLength={200}
          value={draft.title}
          onChange={(title) => edit({ title })}
        />
        {!connector && (
          <TextField
            required
            spellCheck={false}
            name="id"
            label="Id"
            placeholder="billing-db"
            hint="Shapes and policies use it. It is final."
            pattern="\s*[A-Za-z][A-Za-z0-9_\-]*\s*"
            title="Letters, digits, - and _, starting with a letter"
            value={draft.id}
            onChange={(id) => edit({ id })}
          />
        )}
      </div>
      <AddressFields {...{ draft, kind, edit, isStored }} />
      {kind.options && (
        <OptionFields schema={kind.options} typed={draft.options} onChange={(options) => edit({ options })} />
      )}
      {takes(kind, 'headers_env') && (
        <HeaderFields headers={draft.headers} onChange={(headers) => edit({ headers })} />
      )}
      {takes(kind, 'tables') && (
        <>
          <TablePicker ofKind={kind} draft={draft} edit={edit} />
          <MaskFields draft={draft} edit={edit} />
          <TextField
            spellCheck={false}
            name="settings/functions"
            label="More functions (optional)"
            hint="Agents’ SQL may call built-in functions that have no side effects. Any that you add here also run in dry runs, before anyone approves."
            value={draft.functions}
            onChange={(functions) => edit({ functions })}
          />
        </>
      )}
      <OperationFields {...{ draft, kind, edit }} />
      <LimitFields hasLocks={takes(kind, 'lock_wait_ms')} draft={draft} edit={edit} />
    </FormDialog>
  );
}
