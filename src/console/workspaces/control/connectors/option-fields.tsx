import type { ReactNode } from 'react';
import { Select, TextField } from '#console/ui/fields.tsx';
import { labelOf } from '#core/text/words.ts';
import { fieldsIn } from '#core/tools/arguments.ts';
import { textOfOption } from './options.ts';

interface OptionProps {
  schema: Record<string, unknown>;
  typed: Record<string, string>;
  onChange: (typed: Record<string, string>) => void;
}

/** The form of a plug-in's kind, drawn from its schema. */
export function OptionFields({ schema, typed, onChange }: OptionProps): ReactNode {
  return [...fieldsIn(schema)].map(([name, field]) => {
    const shared = {
      name: `settings/options/${name}`,
      label: textOfOption(field.title) || labelOf(name),
      hint:
        textOfOption(field.description) ||
        (field.type === 'array' || field.type === 'object' ? 'As JSON.' : undefined),
      required: Array.isArray(schema.required) && schema.required.includes(name),
      value: typed[name] ?? '',
      onChange: (text: string) => onChange({ ...typed, [name]: text }),
    };
    const choices = field.type === 'boolean' ? [true, false] : field.enum;
    if (!Array.isArray(choices))
      return (
        <TextField key={name} spellCheck={false} placeholder={textOfOption(field.default)} {...shared} />
      );
    const options = choices.map((choice) => ({
      value: textOfOption(choice),
      label: choice === true ? 'Yes' : choice === false ? 'No' : textOfOption(choice),
    }));
    return <Select key={name} options={[{ value: '', label: 'Not set' }, ...options]} {...shared} />;
  });
}
