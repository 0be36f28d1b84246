import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { CaseTypeSelect } from '#console/domain/cases/case-type-select.tsx';
import { chosenModule, useModuleOptions } from '#console/domain/cases/modules.ts';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { spellInvisible } from '#console/ui/text.tsx';
import { linesOf } from '#console/ui/typed-list.ts';
import { labelOf } from '#core/text/words.ts';
import type { Case, Module } from '#generated/api.ts';

function emptyFor({ module }: Case) {
  const to_module: Module = module === 'development' ? 'support' : 'development';
  return {
    to_module,
    case_type: '',
    what: '',
    why: '',
    done_means: '',
    paper_ids: [] as string[],
    inherit_reads: false,
  };
}

export function HandOverDialog({ theCase, onClose }: { theCase: Case; onClose: () => void }): ReactNode {
  const { id, module, agent } = theCase;
  const [command, typed, setDraft] = useDraftCommand(
    '/cases/{id}/handovers',
    `hand-over.${id}`,
    emptyFor(theCase),
  );
  const modules = useModuleOptions('in use').filter(({ value }) => value !== module);
  const draft = { ...typed, to_module: chosenModule(typed.to_module, modules) };
  const bind = binderOf(draft, setDraft);
  const set = (change: Partial<typeof draft>): void => setDraft({ ...draft, ...change });
  const papers = (
    api.useQuery('get', '/papers', { params: { query: { case_id: id } } }).data?.items ?? []
  ).filter((paper) => paper.case.id === id);

  async function handOver(): Promise<void> {
    const done_means = linesOf(draft.done_means);
    const body = { ...draft, done_means, case_type: draft.case_type || undefined };
    if (await command.run({ params: { path: { id } }, body })) onClose();
  }

  return (
    <FormDialog
      title="Hand over"
      description="Another engineer accepts it as a sub-case, or rejects it. This case stays open, and closing it stays with you."
      command={command}
      submitLabel={`Ask ${labelOf(draft.to_module)}`}
      onSubmit={handOver}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Select
          label="To"
          options={modules}
          value={draft.to_module}
          onChange={(to_module) => set({ to_module, case_type: '' })}
        />
        <CaseTypeSelect module={draft.to_module} {...bind('case_type')} />
      </div>
      <TextField autoFocus required label="What is needed" maxLength={200} {...bind('what')} />
      <TextArea required label="Why" rows={2} maxLength={8000} {...bind('why')} />
      <TextArea
        required
        label="Done means"
        hint="One point on each line. The sub-case must answer every one."
        rows={2}
        {...bind('done_means')}
      />
      {(papers.length > 0 || agent) && (
        <fieldset>
          <legend className="font-medium">The sub-case inherits</legend>
          {papers.map((paper) => (
            <Checkbox
              key={paper.id}
              label={spellInvisible(paper.title)}
              value={draft.paper_ids.includes(paper.id)}
              onChange={(isShared) =>
                set({
                  paper_ids: isShared
                    ? [...draft.paper_ids, paper.id]
                    : draft.paper_ids.filter((each) => each !== paper.id),
                })
              }
            />
          ))}
          {agent && (
            <Checkbox
              label={`Reading the systems that ${agent.name} can reach`}
              hint="Until it reports back. No right to write is ever inherited."
              {...bind('inherit_reads')}
            />
          )}
        </fieldset>
      )}
    </FormDialog>
  );
}
