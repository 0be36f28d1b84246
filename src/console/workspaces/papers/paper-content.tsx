import type { UseQueryResult } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { File, ShieldAlert, TimerOff } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { ApiError } from '#core/service/api-error.ts';
import { formatBytes } from '#core/service/limits.ts';
import { startOf } from '#core/text/words.ts';
import { Button } from '#console/ui/button.tsx';
import { TextDiff, ValueDiff } from '#console/ui/diff.tsx';
import { Markdown } from '#console/ui/markdown.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { spellInvisible } from '#console/ui/text.tsx';
import { DocumentView } from './documents/document-view.tsx';
import { useOpenedPaper, type OpenedPaper } from './use-opened-paper.ts';

/** Past this, drawing a paper in full would freeze the page. */
const MOST_CHARACTERS = 300_000;

interface IfIntactProps {
  opened: UseQueryResult<OpenedPaper>;
  /** The hash that the reader came with. By default, the one that it was stored under. */
  stated?: string;
  children: (opened: OpenedPaper) => ReactNode;
}

/** Nothing of a paper is drawn unless its bytes have the right hash. */
export function IfIntact({ opened, stated, children }: IfIntactProps): ReactNode {
  if (opened.error instanceof ApiError && opened.error.code === 'paper_token_expired') {
    return (
      <Notice
        tone="warn"
        icon={TimerOff}
        title="The token for this paper expired"
        action={<Button onClick={() => void opened.refetch()}>Open it again</Button>}
      >
        A token lasts a minute, and this one ran out before the paper arrived.
      </Notice>
    );
  }
  return (
    <Loaded query={opened}>
      {(data) =>
        data.hash === (stated ?? data.paper.hash) ? (
          children(data)
        ) : (
          <Notice
            tone="bad"
            icon={ShieldAlert}
            title={`Version ${data.paper.version} has been altered, so it is not shown`}
          >
            What the server sent does not have the hash that this version was stored under. Do not act on it,
            and tell an admin.
          </Notice>
        )
      }
    </Loaded>
  );
}

function Picture({ opened: { bytes, paper } }: { opened: OpenedPaper }): ReactNode {
  function show(image: HTMLImageElement): () => void {
    // With no type of its own, the blob's address can never be opened as a page.
    const address = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    image.src = address;
    return () => URL.revokeObjectURL(address);
  }
  return <img ref={show} alt={paper.title} className="max-w-full self-start box" />;
}

export function PaperContent({ opened }: { opened: OpenedPaper }): ReactNode {
  const { paper, text } = opened;
  const isTooLong = text.length > MOST_CHARACTERS;
  const document = useMemo<unknown>(
    () => paper.format === 'json' && !isTooLong && JSON.parse(text),
    [paper, text, isTooLong],
  );
  if (paper.format === 'image') return <Picture opened={opened} />;
  if (paper.format === 'file') {
    return (
      <Empty icon={File} title="This file is not shown here">
        Download it ({formatBytes(paper.bytes)}) to open it.
      </Empty>
    );
  }
  if (paper.format === 'markdown' && !isTooLong) return <Markdown>{text}</Markdown>;
  if (paper.format === 'json' && !isTooLong) return <DocumentView paper={paper} document={document} />;
  return (
    <>
      {isTooLong && <Notice>Only the beginning is shown. Download it to read it all.</Notice>}
      <pre className="rounded-lg border bg-sunken p-4 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
        {spellInvisible(startOf(text, MOST_CHARACTERS))}
      </pre>
    </>
  );
}

function Differences({ before, after }: { before: OpenedPaper; after: OpenedPaper }): ReactNode {
  if ([before, after].some(({ text }) => text === '' || text.length > MOST_CHARACTERS)) {
    return (
      <Notice>
        Only text and documents of a readable length can be compared. These two{' '}
        {before.hash === after.hash ? 'are the same' : 'differ'}.
      </Notice>
    );
  }
  return before.paper.format === 'json' && after.paper.format === 'json' ? (
    <ValueDiff before={JSON.parse(before.text) as unknown} after={JSON.parse(after.text) as unknown} />
  ) : (
    <TextDiff before={before.text} after={after.text} />
  );
}

export function PaperChanges({ after, against }: { after: OpenedPaper; against: number }): ReactNode {
  const { id, version } = after.paper;
  return (
    <Section
      title={`Changes from version ${against} to version ${version}`}
      actions={
        <Link to="/papers/$id" params={{ id }} search={{ version: String(version) }} className="link">
          Read it whole
        </Link>
      }
    >
      <IfIntact opened={useOpenedPaper(id, against)}>
        {(before) => <Differences before={before} after={after} />}
      </IfIntact>
    </Section>
  );
}
