import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Status } from './badge.tsx';
import { Tooltip } from './tooltip.tsx';

/** Shows the start of a hash. One click selects the whole of it, which works on plain HTTP, unlike the clipboard API. */
export function Hash({ value }: { value: string }): ReactNode {
  return (
    <Tooltip text={<span className="font-mono break-all">{value}</span>}>
      <code
        role="img"
        aria-label={`Hash ${value}`}
        tabIndex={0}
        className="inline-block max-w-[13ch] truncate rounded-xs align-bottom font-mono text-xs/5 text-muted select-all"
      >
        {value}
      </code>
    </Tooltip>
  );
}

/** The outcome of hashing, here in the browser, the very thing that is on show. */
export function HashCheck({ computed, stated }: { computed: string; stated: string }): ReactNode {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 text-muted">
      {computed === stated ? (
        <Status tone="ok" icon={ShieldCheck} label="Hash checked in this browser" />
      ) : (
        <Status tone="bad" icon={ShieldAlert} label="Hash does not match" />
      )}
      <Hash value={computed} />
    </span>
  );
}
