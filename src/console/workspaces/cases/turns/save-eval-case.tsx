import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { api, http } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextArea } from '#console/ui/fields.tsx';
import { excerpt } from '#core/text/words.ts';
import type { Artefact, EvalSet, EvalSetCase } from '#generated/api.ts';
import type { CardOf } from '../cards/card-view.ts';

interface Source {
  turn: CardOf<'turn'>;
  /** The decision that rejected what the turn asked for. */
  rejection?: CardOf<'decision'>['payload'];
}

/** Cases from real work gather in one set for each profile. */
const setKeyOf = (profile: string): string => `${profile.slice(0, 50)}-from-cases`;

async function findSet(key: string): Promise<Artefact | null> {
  const id = (await http.GET('/studio/artefacts', { params: { query: { kind: 'eval_set', key } } })).data
    ?.items[0]?.id;
  return (id && (await http.GET('/studio/artefacts/{id}', { params: { path: { id } } })).data) || null;
}

function expectationsOf({
  payload: { calls },
}: Source['turn']): { value: string; label: string; check?: object }[] {
  const checks = [...new Set(calls.map(({ tool }) => tool))].flatMap((tool) => {
    const path = ['ask', 'finish', 'fail'].includes(tool) ? '/action' : '/tools';
    return [
      {
        value: `contains ${tool}`,
        label: `It calls ${tool}, as it did`,
        check: { kind: 'contains', path, value: tool },
      },
      {
        value: `excludes ${tool}`,
        label: `It does not call ${tool}`,
        check: { kind: 'excludes', path, value: tool },
      },
    ];
  });
  return [...checks, { value: 'rubric', label: 'Something that a grader judges' }];
}

function EvalCaseDialog({
  turn,
  rejection,
  onSaved,
  onClose,
}: Source & { onSaved: (id: string) => void; onClose: () => void }): ReactNode {
  const {
    case_id,
    payload: { profile, stage, number },
  } = turn;
  const key = setKeyOf(profile);
  const onCase = api.useQuery('get', '/cases/{id}', { params: { path: { id: case_id } } }).data;
  const set = useQuery({ queryKey: ['eval-set', key], queryFn: () => findSet(key), gcTime: 0 });
  const [create, save] = [useCommand('/studio/artefacts'), useCommand('/studio/artefacts/{id}')];
  const options = expectationsOf(turn);
  const [typed, setTask] = useState<string>();
  const [expected, expect] = useState(rejection ? 'rubric' : (options[0]?.value ?? 'rubric'));
  const [criterion, setCriterion] = useState(
    rejection ? `Does not repeat “${rejection.title}”, which was rejected: ${rejection.reason}` : '',
  );
  const task = typed ?? (onCase ? `${onCase.title}\n\n${onCase.description}`.trim() : '');
  const check = options.find(({ value }) => value === expected)?.check;

  async function submit(): Promise<void> {
    const added = {
      id: `${case_id}-${rejection?.gate_id ?? `turn-${number}`}`,
      title: excerpt(onCase?.title ?? case_id, 200),
      input: { task, stage: { key: stage } },
      oracle: {},
      ...(check
        ? { checks: [check] }
        : {
            rubric: {
              criteria: [criterion.trim()],
              unknown_when: 'The output does not show what it would do.',
            },
          }),
    } as EvalSetCase;
    const known = set.data;
    const earlier = (known?.draft ?? known?.published)?.content as Partial<EvalSet> | undefined;
    const content = {
      ...{
        schema_version: 1,
        key,
        title: `${profile}: cases from real work`,
        subject: { kind: 'agent_profile', key: profile },
      },
      ...(!check && { grader: { sees: ['input', 'output'] } }),
      ...earlier,
      cases: [...(earlier?.cases ?? []).filter(({ id }) => id !== added.id), added],
    };
    const saved = await (known
      ? save.run({ params: { path: { id: known.id } }, body: { row_version: known.row_version, content } })
      : create.run({ body: { kind: 'eval_set', content } }));
    // A colleague may have changed the set meanwhile, and the next try adds to theirs.
    if (saved) onSaved(saved.id);
    else void set.refetch();
  }

  return (
    <FormDialog
      title="Save as an eval case"
      description={`It goes into the draft of the eval set ${key}, and counts once that is published. Staff can read it, so take personal details out.`}
      command={set.error ? { isPending: false, error: set.error } : set.data ? save : create}
      submitLabel="Add it to the draft"
      disabledReason={set.isSuccess && onCase ? undefined : 'Loading…'}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextArea required label="Task" rows={4} value={task} onChange={setTask} />
      <Select label="What a good profile does" options={options} value={expected} onChange={expect} />
      {!check && (
        <TextArea required label="Criterion" maxLength={8000} value={criterion} onChange={setCriterion} />
      )}
    </FormDialog>
  );
}

export function SaveEvalCase(source: Source): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [savedIn, setSavedIn] = useState<string>();
  if (useMissingRole('saveDraft')) return null;
  if (savedIn)
    return (
      <Link to="/studio/$id" params={{ id: savedIn }} className="link text-xs">
        Saved in {savedIn}
      </Link>
    );
  return (
    <>
      <button type="button" className="link min-h-6 text-xs" onClick={() => setOpen(true)}>
        Save as an eval case
      </button>
      {isOpen && <EvalCaseDialog {...source} onSaved={setSavedIn} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Nothing, unless a runner's turn came before the decision. */
export function SaveRejection({
  card: { case_id, seq_no, payload },
}: {
  card: CardOf<'decision'>;
}): ReactNode {
  const query = { kind: ['turn'], before: seq_no, limit: 1 };
  const turn = api.useQuery('get', '/cases/{id}/cards', { params: { path: { id: case_id }, query } }).data
    ?.items[0];
  return turn?.kind === 'turn' && <SaveEvalCase turn={turn} rejection={payload} />;
}
