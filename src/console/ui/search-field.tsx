import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useHotkey } from './hotkeys.ts';

const SETTLE_MS = 150;

interface SearchFieldProps {
  label: string;
  value: string | undefined;
  /** Called once typing pauses. */
  onChange: (value: string | undefined) => void;
}

/** `/` puts the cursor in it. */
export function SearchField({ label, value = '', onChange }: SearchFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(value);
  const report = useEffectEvent(() => typed !== value && onChange(typed || undefined));
  useHotkey('/', () => input.current?.focus());

  useEffect(() => {
    const timer = setTimeout(report, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  // Back and links change the value from outside. While someone types, what they type wins.
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(value);
  }, [value]);

  return (
    <div className="relative w-full max-w-full sm:w-64">
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        className="input h-8 pl-8"
      />
    </div>
  );
}
