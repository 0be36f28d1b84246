import { getRouteApi, Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { textOf } from '#console/domain/studio/content-diff.tsx';
import { KIND_LOOKS } from '#console/domain/studio/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { TextDiff } from '#console/ui/diff.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Loaded } from '#console/ui/states.tsx';
import type { Artefact } from '#generated/api.ts';
import { ArtefactActions } from './artefact-actions.tsx';
import { ApproveStep } from './steps/approve-step.tsx';
import { EvaluateStep } from './steps/evaluate-step.tsx';
import { PublishStep } from './steps/publish-step.tsx';
import { currentStep, Stepper } from './steps/stepper.tsx';
import { TryStep } from './steps/try-step.tsx';
import { useWorkingCopy } from './use-working-copy.ts';
import { EditView, SaveButtons } from './views/edit-view.tsx';
import { HistoryView } from './views/history-view.tsx';
import { ReadView } from './views/read-view.tsx';
import { RulesView } from './views/rules-view.tsx';

const route = getRouteApi('/_staff/studio/$id');

const VIEWS = [
  { value: 'read', label: 'Overview' },
  { value: 'rules', label: 'Rules' },
  { value: 'edit', label: 'Edit' },
  { value: 'changes', label: 'Changes' },
  { value: 'history', label: 'History' },
] as const;

const PANELS = { try: TryStep, evaluate: EvaluateStep, approve: ApproveStep, publish: PublishStep };

/** An agent's fetch is no ledger record, so no event tells of it. */
const FETCHES_REFRESH_MS = 10_000;

function Badges({ artefact: { kind, published, subject } }: { artefact: Artefact }): ReactNode {
  return (
    <>
      <Badge {...KIND_LOOKS[kind]} />
      <Badge
        tone={published ? 'ok' : 'neutral'}
        label={published ? `Version ${published.version} in force` : 'Not published'}
      />
      {subject && (
        <span className="text-muted">
          Evaluates{' '}
          <Link to="/studio/$id" params={{ id: subject.id }} className="link">
            {subject.key}
          </Link>
        </span>
      )}
    </>
  );
}

function Workbench({ artefact }: { artefact: Artefact }): ReactNode {
  const { published } = artefact;
  const search = route.useSearch();
  const navigate = route.useNavigate();
  const copy = useWorkingCopy(artefact);
  const mayEdit = useMissingRole('saveDraft') === undefined;
  // Chosen once, so that nobody else's step moves the page away from what is being read.
  const [opening] = useState({
    view: copy.isUnsaved ? ('edit' as const) : ('read' as const),
    step: currentStep(artefact),
  });
  const views = VIEWS.filter(({ value }) =>
    value === 'rules' ? mayEdit && artefact.kind === 'policy' : mayEdit || value !== 'edit',
  );
  const view = views.find(({ value }) => value === (search.view ?? opening.view))?.value ?? 'read';
  const step = search.step ?? opening.step;
  const Panel = PANELS[step];
  const show = (next: typeof view): void => void navigate({ search: { ...search, view: next } });

  return (
    <Page
      title={artefact.title}
      parent={{ label: 'Studio', to: '/studio' }}
      status={<Badges artefact={artefact} />}
      actions={<ArtefactActions artefact={artefact} copy={copy} onImported={() => show('edit')} />}
    >
      <div className="grid min-h-0 flex-1 grid-cols-1 max-lg:auto-rows-[80vh] max-lg:overflow-y-auto lg:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] lg:grid-rows-1">
        <section aria-label="Content" className="flex min-h-0 flex-col lg:border-r">
          <div className="flex min-h-14 flex-wrap items-center gap-2 border-b px-4 py-2 sm:px-5">
            <Segmented label="View" options={views} value={view} onChange={show} />
            {mayEdit && (view === 'edit' || view === 'rules' || copy.isUnsaved) && (
              <SaveButtons copy={copy} />
            )}
          </div>
          {view === 'read' && <ReadView artefact={artefact} />}
          {view === 'rules' && <RulesView artefact={artefact} copy={copy} />}
          {view === 'edit' && <EditView artefact={artefact} copy={copy} />}
          {view === 'changes' && (
            <PageBody>
              <Section
                minor
                title={
                  published
                    ? `Changes from version ${published.version}, which is in force`
                    : 'All of it is new'
                }
              >
                <TextDiff
                  before={textOf(published?.content)}
                  after={copy.content ? textOf(copy.content) : copy.text}
                />
              </Section>
            </PageBody>
          )}
          {view === 'history' && (
            <HistoryView
              artefact={artefact}
              isUnsaved={copy.isUnsaved}
              onReuse={(content) => {
                copy.edit(textOf(content));
                show('edit');
              }}
            />
          )}
        </section>
        <section aria-label="Steps" className="flex min-h-0 flex-col max-lg:border-t">
          <Stepper artefact={artefact} shown={step} />
          <PageBody>
            <Panel artefact={artefact} copy={copy} />
          </PageBody>
        </section>
      </div>
    </Page>
  );
}

export function ArtefactPage(): ReactNode {
  const { id } = route.useParams();
  const query = api.useQuery(
    'get',
    '/studio/artefacts/{id}',
    { params: { path: { id } } },
    { refetchInterval: ({ state }) => state.data?.kind === 'agent_profile' && FETCHES_REFRESH_MS },
  );
  return <Loaded query={query}>{(artefact) => <Workbench key={artefact.id} artefact={artefact} />}</Loaded>;
}
