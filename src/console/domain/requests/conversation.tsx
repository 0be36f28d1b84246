import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '#core/service/limits.ts';
import type { Attachment, RequestEntry, RequestEntryKind } from '#generated/api.ts';
import { API_URL } from '#console/api/client.ts';
import { Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

const VERBS: Record<RequestEntryKind, string> = {
  request: 'sent the request',
  message: 'wrote',
  answer: 'answered',
  accepted: 'accepted the work',
  returned: 'sent the work back',
  reply: 'replied',
  question: 'asked',
  summary: 'finished the work',
  withdrawn: 'took the summary back',
};

export function AttachmentName({ name, bytes }: Attachment): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Paperclip aria-hidden className="size-3.5 shrink-0 text-muted" />
      <span className="truncate">
        <Text>{name}</Text>
      </span>
      <span className="shrink-0 text-sm text-muted">{formatBytes(bytes)}</span>
    </span>
  );
}

const FILE_LINK =
  'flex min-h-8 items-center rounded-md underline decoration-line-strong underline-offset-2 hover:decoration-ink';

/** The customer gets their file back, and staff open the paper that it became. */
function AttachmentLink({ file, downloadsOf }: { file: Attachment; downloadsOf?: string }): ReactNode {
  const name = <AttachmentName {...file} />;
  if (downloadsOf)
    return (
      <a
        download
        href={`${API_URL}/client/requests/${downloadsOf}/attachments/${file.id}`}
        className={FILE_LINK}
      >
        {name}
      </a>
    );
  if (!file.paper_id) return name;
  return (
    <Link to="/papers/$id" params={{ id: file.paper_id }} search={{ hash: file.id }} className={FILE_LINK}>
      {name}
    </Link>
  );
}

function Entry({
  entry: { kind, by, at, text, attachments },
  isOwn,
  downloadsOf,
}: {
  entry: RequestEntry;
  isOwn: boolean;
  downloadsOf?: string;
}): ReactNode {
  return (
    <li className={clsx('flex flex-col gap-1', isOwn ? 'items-end pl-6' : 'items-start pr-6')}>
      <p className="text-sm text-muted">
        <span className="font-medium text-ink">{by ?? 'The team'}</span> {VERBS[kind]} ·{' '}
        <Time inRow at={at} />
      </p>
      {text && (
        <div
          className={clsx(
            'max-w-full space-y-1.5 rounded-xl px-3.5 py-2',
            isOwn ? 'bg-accent-soft' : 'border bg-surface',
          )}
        >
          <Prose>{text}</Prose>
          {attachments.map((attachment) => (
            <AttachmentLink
              key={attachment.id + attachment.name}
              file={attachment}
              downloadsOf={downloadsOf}
            />
          ))}
        </div>
      )}
    </li>
  );
}

interface ConversationProps {
  entries: RequestEntry[];
  /** Whose words stand on the right. */
  reader?: 'customer' | 'team';
  /** The request, when the reader is its customer. */
  downloadsOf?: string;
}

export function Conversation({ entries, reader = 'customer', downloadsOf }: ConversationProps): ReactNode {
  return (
    <div role="log" aria-label="Conversation">
      <ol className="space-y-4">
        {entries.map((entry) => (
          <Entry
            key={entry.position}
            entry={entry}
            downloadsOf={downloadsOf}
            isOwn={(entry.by === null) === (reader === 'team')}
          />
        ))}
      </ol>
    </div>
  );
}
