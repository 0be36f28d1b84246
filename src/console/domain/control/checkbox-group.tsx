import type { ReactNode } from 'react';
import { Checkbox, type Option } from '../../ui/fields.tsx';

interface CheckboxGroupProps<Value extends string> {
  label: string;
  hint?: string;
  options: readonly (Option<Value> & { hint?: string })[];
  value: Value[];
  onChange: (value: Value[]) => void;
}

export function CheckboxGroup<Value extends string>({
  label,
  hint,
  options,
  value,
  onChange,
}: CheckboxGroupProps<Value>): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="grid gap-x-3 sm:grid-cols-2">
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
      {hint && <p className="mt-1 text-xs text-muted">{hint}</p>}
    </fieldset>
  );
}
