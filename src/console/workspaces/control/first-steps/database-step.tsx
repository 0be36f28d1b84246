import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { http } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { keyFromName } from '../key-from-name.ts';
import { kindIn, useKinds } from '../connector-kinds.ts';

const KINDS = [
  { value: 'postgres', label: 'PostgreSQL' },
  { value: 'sqlite', label: 'SQLite' },
];

export function DatabaseStep(): ReactNode {
  // Not a draft: the address holds a password.
  const [typed, setTyped] = useState({ kind: 'postgres', address: '' });
  const bind = binderOf(typed, setTyped);
  const { label = 'Address', example, secret } = kindIn(useKinds(), typed.kind).address ?? {};
  const add = useCommand('/control/connectors');
  const connect = useMutation({
    async mutationFn() {
      const address = typed.address.trim();
      const name = /([\w-]+)(\.\w+)?(\?.*)?$/.exec(address.slice(address.lastIndexOf('/') + 1))?.[1];
      // A URL with no path would give its host or its password for a name.
      const title = (/^\w+:\/\/[^/]*$/.test(address) ? undefined : name) ?? 'Database';
      // It may do nothing until its tables have been ticked.
      const settings = { title, kind: typed.kind, address, operations: [] };
      await http.POST('/control/connector-preview', { body: { settings } });
      await add.run({ body: { id: keyFromName(title) || 'database', settings } });
    },
  });
  return (
    <Form
      command={{ isPending: connect.isPending, error: connect.error ?? add.error }}
      submitLabel="Connect and list the tables"
      onSubmit={() => connect.mutate()}
    >
      <Segmented label="Kind of database" options={KINDS} {...bind('kind')} />
      <TextField
        required
        spellCheck={false}
        label={label}
        placeholder={example}
        hint={
          <>
            {secret && 'It is stored encrypted, and never shown again. '}For an HTTP service or an MCP server,
            use{' '}
            <Link to="/control/connectors" className="link">
              Connectors
            </Link>
            .
          </>
        }
        {...bind('address')}
        name="settings/address"
      />
    </Form>
  );
}
