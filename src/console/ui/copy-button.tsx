import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';

/** A page on plain HTTP has no clipboard. */
export function CopyButton({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    isSecureContext && (
      <Button
        icon={isCopied ? Check : Copy}
        onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
      >
        {isCopied ? 'Copied' : 'Copy'}
      </Button>
    )
  );
}
