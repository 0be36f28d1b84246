import { useId, type ReactNode } from 'react';
import type { Option } from './fields.tsx';

interface SegmentedProps<Value extends string> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few, all on show: a group of radio buttons. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="flex w-fit max-w-full flex-wrap rounded-md bg-hover p-0.5"
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex h-7 grow items-center justify-center rounded-[5px] px-1.5 sm:px-2.5 font-medium whitespace-nowrap text-muted outline-accent hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
