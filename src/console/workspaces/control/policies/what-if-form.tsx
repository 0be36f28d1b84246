import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useModuleOptions } from '#console/domain/cases/modules.ts';
import { Checkbox, Select, TextField } from '#console/ui/fields.tsx';
import { Form, type FormProps } from '#console/ui/form.tsx';
import { labelOf } from '#core/text/words.ts';
import type { Connector } from '#generated/api.ts';
import { kindIn, takes, useKinds } from '../connector-kinds.ts';
import { BLANK, isWrite, type Imagined } from './imagined.ts';

interface WhatIfProps {
  connectors: Connector[];
  command: FormProps['command'];
  onAsk: (imagined: Imagined) => void;
  /** An answer must not stay beside a question that it was not for. */
  onEdit: () => void;
}

export function WhatIfForm({ connectors, command, onAsk, onEdit }: WhatIfProps): ReactNode {
  const modules = useModuleOptions('all');
  const [typed, setTyped] = useState(BLANK);
  const agents = api.useQuery('get', '/directory').data?.members.filter(({ kind }) => kind === 'agent') ?? [];
  const kinds = useKinds();
  const chosen =
    connectors.find(({ id }) => id === typed.connector) ??
    connectors.find(({ settings }) => takes(kindIn(kinds, settings.kind), 'tables')) ??
    connectors[0];
  const kind = kindIn(kinds, chosen?.settings.kind ?? 'postgres');
  const [{ operations }, hasTables, hasTools] = [kind, takes(kind, 'tables'), takes(kind, 'read_tools')];
  const operation = operations.includes(typed.operation) ? typed.operation : hasTables ? 'update' : 'request';
  const imagined: Imagined = {
    ...typed,
    connector: chosen?.id ?? '',
    operation,
    ...(!hasTables && { tables: '', columns: '' }),
    ...(!hasTools && { tool: '' }),
  };

  function bind<Name extends keyof Imagined>(
    name: Name,
  ): { name: Name; value: Imagined[Name]; onChange: (value: Imagined[Name]) => void } {
    const onChange = (value: Imagined[Name]): void => {
      setTyped({ ...typed, [name]: value });
      onEdit();
    };
    return { name, value: imagined[name], onChange };
  }

  return (
    <Form
      command={command}
      submitLabel="Show what would happen"
      disabledReason={chosen ? (kinds ? undefined : 'Loading…') : 'Add a connector first.'}
      onSubmit={() => onAsk(imagined)}
    >
      <div className="grid grid-cols-2 gap-3">
        <Select
          label="Who"
          className="col-span-2"
          options={[
            { value: '', label: 'A person' },
            ...agents.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          {...bind('agent')}
        />
        <Select
          label="Connector"
          options={connectors.map(({ id }) => ({ value: id, label: id }))}
          {...bind('connector')}
        />
        <Select
          label="Operation"
          options={operations.map((value) => ({ value, label: labelOf(value) }))}
          {...bind('operation')}
        />
        {hasTools && <TextField required label="Tool" {...bind('tool')} />}
        {hasTables && (
          <TextField required label="Tables" placeholder={chosen?.settings.tables?.[0]} {...bind('tables')} />
        )}
        {hasTables && isWrite(imagined) && (
          <TextField required label="Rows" type="number" min={0} {...bind('rows')} />
        )}
      </div>
      <details>
        <summary className="more">More that a rule can ask about</summary>
        <div className="mt-2 grid grid-cols-2 gap-3">
          <Select<Imagined['module']>
            label="Module"
            options={[{ value: '', label: 'None' }, ...modules]}
            {...bind('module')}
          />
          <TextField label="Case type" {...bind('case_type')} />
          {hasTables && <TextField label="Columns" {...bind('columns')} />}
          {isWrite(imagined) && (
            <>
              <TextField label="Shape" {...bind('shape')} />
              <TextField
                label="Parameters"
                className="col-span-2"
                placeholder='{"premium": "412.50"}'
                {...bind('params')}
              />
              <div className="col-span-2">
                <Checkbox label="It brings a shape of its own" {...bind('one_off')} />
                <Checkbox label="It reverts another write" {...bind('revert')} />
                {hasTables && <Checkbox label="It runs under a lease (form B)" {...bind('isLeased')} />}
              </div>
            </>
          )}
        </div>
      </details>
    </Form>
  );
}
