import { useState, type ReactNode } from 'react';
import { ReasonField } from '#console/ui/fields.tsx';
import { Form, type FormProps } from '#console/ui/form.tsx';

interface RevealFormProps extends Pick<FormProps, 'command' | 'onCancel'> {
  onReveal: (reason: string) => Promise<void>;
  children?: ReactNode;
}

/** Every reveal is recorded with its reason. */
export function RevealForm({ onReveal, children, ...form }: RevealFormProps): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <Form {...form} submitLabel="Reveal and record" onSubmit={() => onReveal(reason)}>
      <ReasonField value={reason} onChange={setReason} />
      {children}
    </Form>
  );
}
