import type { ReactNode } from 'react';
import { Checkbox, type Option } from './fields.tsx';

interface CheckboxGroupProps<Value extends string> {
  label: string;
  options: readonly (Option<Value> & { hint?: string })[];
  value: readonly Value[];
  onChange: (value: Value[]) => void;
}

/** Any of a few, in two columns. */
export function CheckboxGroup<Value extends string>({
  label,
  options,
  value,
  onChange,
}: CheckboxGroupProps<Value>): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="grid gap-x-4 sm:grid-cols-2">
        {options.map((option) => (
          <Checkbox
            key={option.value}
            label={option.label}
            hint={option.hint}
            value={value.includes(option.value)}
            onChange={(isOn) =>
              onChange(isOn ? [...value, option.value] : value.filter((each) => each !== option.value))
            }
          />
        ))}
      </div>
    </fieldset>
  );
}
