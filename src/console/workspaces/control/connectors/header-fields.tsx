import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '#console/ui/button.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { VARIABLE_PREFIX, type ConnectorDraft } from './connector-draft.ts';

type Headers = ConnectorDraft['headers'];

/** Stops a secret that was pasted in place of its variable's name before it leaves the browser. */
export const VARIABLE_FIELD = {
  required: true,
  spellCheck: false,
  pattern: `\\s*${VARIABLE_PREFIX}\\w+\\s*`,
  title: `The name of a variable that starts with ${VARIABLE_PREFIX}, and not its value`,
};

export function HeaderFields({
  headers,
  onChange,
}: {
  headers: Headers;
  onChange: (headers: Headers) => void;
}): ReactNode {
  return (
    <fieldset className="space-y-2">
      <legend className="mb-0 font-medium">Secret headers</legend>
      <p className="text-xs text-muted">
        Sent with every request. Each value is read from one of the server's variables.
      </p>
      {headers.map((header, index) => (
        <div key={index} className="grid grid-cols-[1fr_2fr_auto] items-start gap-2">
          <TextField
            hideLabel
            required
            label={`Header ${index + 1}`}
            placeholder="Authorization"
            value={header.name}
            onChange={(name) => onChange(headers.with(index, { ...header, name }))}
          />
          <TextField
            hideLabel
            {...VARIABLE_FIELD}
            label={`Variable of header ${index + 1}`}
            name={`settings/headers_env/${header.name.trim()}`}
            value={header.variable}
            onChange={(variable) => onChange(headers.with(index, { ...header, variable }))}
          />
          <Button
            variant="quiet"
            icon={Trash2}
            aria-label={`Remove header ${index + 1}`}
            onClick={() => onChange(headers.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        size="sm"
        icon={Plus}
        onClick={() => onChange([...headers, { name: '', variable: VARIABLE_PREFIX }])}
      >
        Add a header
      </Button>
    </fieldset>
  );
}
