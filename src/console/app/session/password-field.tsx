import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '#console/ui/button.tsx';
import { Field } from '#console/ui/fields.tsx';

const SHORTEST = 12;

interface PasswordFieldProps {
  label: string;
  name: string;
  isNew?: boolean;
  autoFocus?: boolean;
  value: string;
  onChange: (value: string) => void;
}

export function PasswordField({ label, name, isNew, onChange, ...input }: PasswordFieldProps): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <Field
      label={label}
      name={name}
      hint={isNew && `At least ${SHORTEST} characters. A few unrelated words work well.`}
    >
      {(wiring) => (
        <div className="relative">
          <input
            required
            type={isShown ? 'text' : 'password'}
            autoComplete={isNew ? 'new-password' : 'current-password'}
            minLength={isNew ? SHORTEST : undefined}
            spellCheck={false}
            onChange={(event) => onChange(event.target.value)}
            className="input h-8 pr-9"
            {...wiring}
            {...input}
          />
          <Button
            variant="quiet"
            size="sm"
            icon={isShown ? EyeOff : Eye}
            aria-label={isShown ? 'Hide what is typed' : 'Show what is typed'}
            onClick={() => setShown(!isShown)}
            className="absolute top-0.5 right-0.5"
          />
        </div>
      )}
    </Field>
  );
}
