import type { Valid } from '#core/studio/kinds.ts';
import { labelOf } from '#core/text/words.ts';
import type { ArtefactContent } from '#generated/api.ts';
import type { Option } from '#console/ui/fields.tsx';
import { readContent } from '../use-working-copy.ts';

export interface SampleField {
  name: string;
  label: string;
  type: 'string' | 'decimal' | 'integer' | 'boolean' | 'list' | 'object' | 'prose';
  options?: Option[];
  initial?: string;
  hint?: string;
  /** Folded away until it is asked for. */
  isRare?: boolean;
}

const optionsOf = (values: string[]): Option[] => values.map((value) => ({ value, label: labelOf(value) }));
const NO_OR_YES = [
  { value: 'false', label: 'No' },
  { value: 'true', label: 'Yes' },
];

function operationFields(connectors: string[], modules: Option[]): SampleField[] {
  const options = connectors.length > 0 ? connectors.map((value) => ({ value, label: value })) : undefined;
  return [
    { name: 'connector', label: 'Connector', type: 'string', options, initial: connectors[0] ?? 'database' },
    {
      name: 'operations',
      label: 'Operation',
      type: 'list',
      options: optionsOf(['update', 'insert', 'delete', 'request', 'read', 'verify']),
    },
    { name: 'tables', label: 'Tables', type: 'list', hint: 'With commas between them.' },
    { name: 'rows', label: 'Rows', type: 'integer', initial: '1' },
    { name: 'columns', label: 'Columns', type: 'list', isRare: true },
    { name: 'shape', label: 'Shape', type: 'string', isRare: true },
    {
      name: 'module',
      label: 'Module',
      type: 'string',
      isRare: true,
      options: [{ value: '', label: 'None' }, ...modules],
    },
    { name: 'case_type', label: 'Case type', type: 'string', isRare: true },
    { name: 'agent', label: 'Agent', type: 'string', isRare: true },
    {
      name: 'params',
      label: 'Parameters',
      type: 'object',
      isRare: true,
      hint: 'As JSON: {"amount": "12.50"}',
    },
    { name: 'one_off', label: 'Brings its own shape', type: 'boolean', isRare: true, options: NO_OR_YES },
    { name: 'revert', label: 'Is a revert', type: 'boolean', isRare: true, options: NO_OR_YES },
  ];
}

/** What a person is asked for, to try an artefact. */
export function sampleFields(
  kind: Valid['kind'],
  valid: Valid | undefined,
  connectors: string[],
  modules: Option[],
): SampleField[] {
  if (kind === 'policy') return operationFields(connectors, modules);
  if (kind === 'agent_profile') return [{ name: 'task', label: 'Task', type: 'prose' }];
  switch (valid?.kind) {
    case 'skill_manifest':
      return valid.content.inputs.map(({ name, type, description, example }) => ({
        name,
        type,
        label: labelOf(name),
        hint: description,
        initial: typeof example === 'string' ? example : JSON.stringify(example),
        options: type === 'boolean' ? NO_OR_YES : undefined,
      }));
    case 'module_manifest':
      return [
        {
          name: 'case_type',
          label: 'Case type',
          type: 'string',
          options: valid.content.case_types.map(({ key, name }) => ({ value: key, label: name })),
        },
      ];
    case 'eval_set':
      return [
        {
          name: 'case',
          label: 'Case',
          type: 'string',
          options: valid.content.cases.map(({ id, title = id }) => ({ value: id, label: title })),
        },
      ];
    default:
      return [];
  }
}

export function shownValue({ name, initial, options }: SampleField, typed: Record<string, string>): string {
  const text = typed[name] ?? initial ?? '';
  return !options || options.some(({ value }) => value === text) ? text : (options[0]?.value ?? '');
}

/** Text that is not of its type goes as it is, and the server then says what it should be. */
function valueOf({ type }: SampleField, text: string): unknown {
  switch (type) {
    case 'list':
      return text
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean);
    case 'integer':
      return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
    case 'boolean':
      return text === 'true';
    case 'object':
      return readContent(text).content ?? text;
    default:
      return text;
  }
}

export function inputFrom(fields: SampleField[], typed: Record<string, string>): ArtefactContent {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const text = shownValue(field, typed).trim();
      return text === '' || (field.isRare && text === 'false') ? [] : [[field.name, valueOf(field, text)]];
    }),
  );
}
