import { useState, type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { useModuleOptions } from '#console/domain/cases/modules.ts';
import { RunFrame } from '#console/domain/studio/run-frame.tsx';
import { Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import type { Valid } from '#core/studio/kinds.ts';
import { obstacleTo } from '#core/studio/steps.ts';
import type { Artefact, ArtefactKind } from '#generated/api.ts';
import { useConnectorIds } from '../use-connector-ids.ts';
import { useFindings } from '../use-findings.ts';
import { ModelNotice } from './model-notice.tsx';
import { inputFrom, sampleFields, shownValue, type SampleField } from './sample-fields.ts';
import { NextStep, type StepProps } from './stepper.tsx';
import { Transcript } from './transcript.tsx';

const PURPOSES: Record<ArtefactKind, string> = {
  agent_profile: 'The model works on a task. Its skills read for real and write nothing.',
  skill_manifest: 'Its reads are real. Its writes are previewed, and none is kept.',
  policy: 'It decides a sample operation, and the latest real writes again.',
  module_manifest: 'See what a new case would go through.',
  eval_set: 'Run one of its cases on what it evaluates.',
};

function validOf({ kind, draft, published, problems }: Artefact): Valid | undefined {
  const content = (draft ?? published)?.content;
  return content && problems.length === 0 ? ({ kind, content } as Valid) : undefined;
}

/** What would be tried: the edit as it last met its contract, or else what is saved. */
function useTried({ artefact, copy }: StepProps): Valid | undefined {
  const { valid } = useFindings(artefact, copy.text);
  const [lastValid, setLastValid] = useState<Valid>();
  if (valid && valid.content !== lastValid?.content) setLastValid(valid);
  return (copy.isUnsaved && lastValid) || validOf(artefact);
}

export function TryStep({ artefact, copy }: StepProps): ReactNode {
  const { id, kind, draft } = artefact;
  const version = draft ?? artefact.published;
  const command = useCommand('/studio/artefacts/{id}/try');
  const [typed, setTyped, , latestTyped] = useDraft<Record<string, string>>(`sample.${id}`, {});
  const missingRole = useMissingRole('tryArtefact');
  const connectors = useConnectorIds();
  const modules = useModuleOptions('all');
  const fields = sampleFields(kind, useTried({ artefact, copy }), connectors, modules);
  const obstacle = copy.isUnsaved ? copy.obstacle : obstacleTo('try', artefact)?.why;

  async function run(): Promise<void> {
    const saved = await copy.save();
    if (!saved) return;
    // The fields on show may be a moment behind the last keys, so those of what was saved are the ones to send.
    const input = inputFrom(sampleFields(kind, validOf(saved), connectors, modules), latestTyped());
    await command.run({ params: { path: { id } }, body: { row_version: saved.row_version, input } });
  }

  function draw(field: SampleField): ReactNode {
    const { name, label, hint, options, type } = field;
    const props = {
      name,
      label,
      hint,
      value: shownValue(field, typed),
      onChange: (text: string) => setTyped((old) => ({ ...old, [name]: text })),
    };
    const className = fields.length === 1 ? 'col-span-2' : undefined;
    if (options) return <Select key={name} className={className} options={options} {...props} />;
    const Input = type === 'prose' ? TextArea : TextField;
    return <Input key={name} className={className} {...props} />;
  }

  const rare = fields.filter(({ isRare }) => isRare);
  return (
    <>
      <Section title="Try" description={PURPOSES[kind]}>
        {kind === 'agent_profile' && <ModelNotice />}
        {obstacle && !copy.isUnsaved && (
          <Notice tone="warn">
            <Text>{obstacle}</Text>
          </Notice>
        )}
        <Form
          command={{
            isPending: command.isPending || copy.command.isPending,
            error: copy.command.error ?? command.error,
          }}
          variant={draft?.stage === 'drafted' || copy.isUnsaved ? 'primary' : 'secondary'}
          submitLabel={copy.isUnsaved ? 'Save and try' : draft ? 'Try the draft' : 'Try the version in force'}
          disabledReason={missingRole ?? obstacle}
          onSubmit={run}
        >
          <div className="grid grid-cols-2 gap-3">{fields.filter(({ isRare }) => !isRare).map(draw)}</div>
          {rare.length > 0 && (
            <details>
              <summary className="more">More about the operation</summary>
              <div className="mt-2 grid grid-cols-2 gap-3">{rare.map(draw)}</div>
            </details>
          )}
        </Form>
      </Section>
      {version?.try_id && (
        <Section
          title={copy.isUnsaved ? 'Last try, before your edit' : 'Last try'}
          actions={draft?.stage === 'tried' && !copy.isUnsaved && <NextStep step="evaluate" />}
        >
          <RunFrame id={version.try_id}>{(run) => <Transcript run={run} kind={kind} />}</RunFrame>
        </Section>
      )}
    </>
  );
}
