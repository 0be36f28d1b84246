import { useNavigate } from '@tanstack/react-router';
import { useId, useMemo, useState, type ReactNode } from 'react';
import { canBeRevised } from '#core/studio/knowledge-rules.ts';
import type { KnowledgeEntry, KnowledgeProposal } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { ContentDiff } from '#console/domain/knowledge/content-diff.tsx';
import { PROPOSAL_STATES } from '#console/domain/knowledge/looks.ts';
import { TextArea, TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Markdown } from '#console/ui/markdown.tsx';
import { MergeButton } from '#console/ui/merge-button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { PageBody, Section } from '#console/ui/page.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Prose } from '#console/ui/text.tsx';
import { contentOf, firstDraft, mergesWith, rebased, type Draft } from './draft.ts';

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
  onMerged,
}: {
  entry: KnowledgeEntry;
  draft: Draft;
  onMerged: (draft: Draft) => void;
}): ReactNode {
  return (
    <>
      <Notice
        tone="warn"
        title="The entry has changed since this draft began"
        action={
          <MergeButton
            key={entry.row_version}
            merge={() => mergesWith(draft, entry)}
            onMerged={(texts) => onMerged(rebased(draft, entry, texts))}
          />
        }
      >
        {entry.author.name} made the change below. Your draft is as you left it.
      </Notice>
      <ContentDiff before={draft.base.content} after={entry.retired ? null : entry.content} />
    </>
  );
}

/** What became of the proposal that is being revised. Whatever that was, the draft can still be proposed. */
function Predecessor({ proposal }: { proposal: KnowledgeProposal }): ReactNode {
  const { id, state, settled } = proposal;
  if (!settled) return null;
  return (
    <Notice tone="warn" title={`${id}: ${PROPOSAL_STATES[state].label.toLowerCase()} by ${settled.by.name}`}>
      {settled.reason && <Prose>{settled.reason}</Prose>}
      {!canBeRevised(proposal) &&
        'It can no longer be replaced, so your draft becomes a proposal of its own.'}
    </Notice>
  );
}

interface ProposalFormProps {
  entry?: KnowledgeEntry;
  replaced?: KnowledgeProposal;
  domain?: string;
}

export function ProposalForm({ entry, replaced, domain }: ProposalFormProps): ReactNode {
  const navigate = useNavigate();
  const draftName = `knowledge.${replaced?.id ?? entry?.id ?? 'new'}`;
  const command = useCommand('/knowledge/proposals', draftName);
  const [draft, setDraft, discardDraft] = useDraft(
    draftName,
    useMemo(() => firstDraft(entry, replaced, domain), [entry, replaced, domain]),
  );
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('write');
  const domainsId = useId();
  const missingRole = useMissingRole('proposeKnowledge');
  const hasMoved = entry !== undefined && entry.row_version !== draft.base.version;
  const content = contentOf(draft);
  const supersedes = replaced && canBeRevised(replaced) ? replaced.id : undefined;
  const bind = (name: keyof Draft['fields']) => ({
    value: draft.fields[name],
    onChange: (value: string) => setDraft((old) => ({ ...old, fields: { ...old.fields, [name]: value } })),
  });

  async function submit(): Promise<void> {
    const base = entry && { id: entry.id, row_version: draft.base.version };
    const proposal = await command.run({
      body: { entry: base, content, reason: draft.fields.reason, supersedes },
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
    ? `Revise ${replaced.id}`
    : entry
      ? `Propose a change to ${entry.id}`
      : 'Propose a new entry';
  return (
    <PageBody width="reading">
      <Section
        title={title}
        description="Agents will read it once an approver has accepted it. Until you propose it, this browser keeps your draft."
      >
        {replaced && !command.isPending && <Predecessor proposal={replaced} />}
        {hasMoved && <MovedOn entry={entry} draft={draft} onMerged={setDraft} />}
        {!hasMoved && draft.isMerged && (
          <Notice tone="ok" title={`Merged with version ${draft.base.version}`}>
            Diff shows what your draft would still change.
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
