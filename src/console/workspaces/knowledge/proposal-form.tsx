import { useNavigate } from '@tanstack/react-router';
import { GitMerge } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import type { KnowledgeEntry, KnowledgeProposal } from '../../../generated/api.ts';
import { api } from '../../api/client.ts';
import { useMissingRole } from '../../api/me.ts';
import { useCommand } from '../../api/use-command.ts';
import { useDraft } from '../../api/use-draft.ts';
import { ContentDiff } from '../../domain/knowledge/content-diff.tsx';
import { Button } from '../../ui/button.tsx';
import { TextArea, TextField } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PageBody, Section } from '../../ui/page.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { contentOf, firstDraft, rebased, type Draft } from './draft.ts';

const VIEWS = [
  { value: 'write', label: 'Write' },
  { value: 'preview', label: 'Preview' },
  { value: 'diff', label: 'Diff' },
] as const;
const EDITOR = {
  minHeight: '18rem',
  maxHeight: 'none',
  fontFamily: 'var(--font-mono)',
  fontVariantLigatures: 'none',
};

function KnownDomains({ id }: { id: string }): ReactNode {
  const { data } = api.useQuery('get', '/knowledge/tree');
  return (
    <datalist id={id}>
      {data?.items.map(({ domain }) => (
        <option key={domain} value={domain} />
      ))}
    </datalist>
  );
}

function MovedOn({
  entry,
  draft,
  onMerge,
}: {
  entry: KnowledgeEntry;
  draft: Draft;
  onMerge: () => void;
}): ReactNode {
  return (
    <>
      <Notice
        tone="warn"
        title="The entry changed while you were editing"
        action={
          <Button size="sm" icon={GitMerge} onClick={onMerge}>
            Merge it into my draft
          </Button>
        }
      >
        {entry.author.name} made the change below. Your draft is as you left it.
      </Notice>
      <ContentDiff before={draft.base.content} after={entry.retired ? null : entry.content} />
    </>
  );
}

interface ProposalFormProps {
  entry?: KnowledgeEntry;
  replaced?: KnowledgeProposal;
  domain?: string;
}

export function ProposalForm({ entry, replaced, domain }: ProposalFormProps): ReactNode {
  const navigate = useNavigate();
  const command = useCommand('/knowledge/proposals');
  const [draft, setDraft, discardDraft] = useDraft(
    `knowledge.${replaced?.id ?? entry?.id ?? 'new'}`,
    firstDraft(entry, replaced, domain),
  );
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('write');
  const domainsId = useId();
  const missingRole = useMissingRole('proposeKnowledge');
  const hasMoved = entry !== undefined && entry.row_version !== draft.base.version;
  const content = contentOf(draft);
  const bind = (name: keyof Draft['fields']) => ({
    value: draft.fields[name],
    onChange: (value: string) => setDraft({ ...draft, fields: { ...draft.fields, [name]: value } }),
  });

  async function submit(): Promise<void> {
    const base = entry && { id: entry.id, row_version: draft.base.version };
    const proposal = await command.run({
      body: { entry: base, content, reason: draft.fields.reason, supersedes: replaced?.id },
    });
    if (!proposal) return;
    await navigate({ to: '/knowledge/proposals/$id', params: { id: proposal.id } });
    discardDraft();
  }

  async function abandon(): Promise<void> {
    await navigate(entry ? { to: '/knowledge/$id', params: { id: entry.id } } : { to: '/knowledge' });
    discardDraft();
  }

  const title = replaced
    ? `Replace ${replaced.id}`
    : entry
      ? `Propose a change to ${entry.id}`
      : 'Propose a new entry';
  return (
    <PageBody width="reading">
      <Section
        title={title}
        description="Agents will read it once an approver has accepted it. Until you propose it, this browser keeps your draft."
      >
        {hasMoved && <MovedOn entry={entry} draft={draft} onMerge={() => setDraft(rebased(draft, entry))} />}
        {!hasMoved && draft.hasOverlap !== undefined && (
          <Notice
            tone={draft.hasOverlap ? 'warn' : 'ok'}
            title={
              draft.hasOverlap
                ? 'Both changes touch the same lines'
                : `Merged with version ${draft.base.version}`
            }
          >
            {draft.hasOverlap
              ? `The draft keeps this side. Open Diff to see what of version ${draft.base.version} it would undo, and take in what should stay.`
              : 'The draft holds both changes.'}
          </Notice>
        )}
        <Form
          command={command}
          submitLabel="Propose it to the approvers"
          disabledReason={missingRole ?? (hasMoved ? 'Merge the other change first.' : undefined)}
          onSubmit={submit}
          cancelLabel="Discard draft"
          onCancel={() => void abandon()}
        >
          <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
            <TextField
              autoFocus={!entry}
              required
              name="content/title"
              label="Title"
              maxLength={200}
              {...bind('title')}
            />
            <TextField
              required
              name="content/domain"
              label="Domain"
              placeholder="support/runbooks"
              list={domainsId}
              maxLength={120}
              {...bind('domain')}
            />
          </div>
          <KnownDomains id={domainsId} />
          <div className="flex items-center justify-between pt-1">
            <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />
            <span className="text-xs text-muted">Markdown</span>
          </div>
          {view === 'write' && (
            <TextArea required hideLabel name="content/body" label="Text" style={EDITOR} {...bind('body')} />
          )}
          {view === 'preview' && (
            <div className="box min-h-72 p-4">
              <Markdown>{content.body}</Markdown>
            </div>
          )}
          {view === 'diff' && (
            <ContentDiff before={entry?.retired ? null : draft.base.content} after={content} />
          )}
          <TextField
            name="content/source_cases"
            label="Source cases"
            hint="Optional. The cases that showed this, such as CS-12, CS-31."
            {...bind('sources')}
          />
          <TextArea
            required
            name="reason"
            label="Reason"
            placeholder="What should the approver know?"
            rows={2}
            maxLength={8000}
            {...bind('reason')}
          />
        </Form>
      </Section>
    </PageBody>
  );
}
