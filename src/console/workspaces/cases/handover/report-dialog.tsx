import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { PROOF_LEVELS, RESULTS } from '#console/domain/handovers/looks.ts';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, Select, TextArea } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { spellInvisible } from '#console/ui/text.tsx';
import type { Handover, HandoverPacketProofLevel, HandoverReport } from '#generated/api.ts';

const EMPTY = {
  summary: '',
  revert_path: '',
  proof_level: 'stated' as HandoverPacketProofLevel,
  met: [] as string[],
};
const PROOF_OPTIONS = Object.entries(PROOF_LEVELS).map(([value, label]) => ({
  value: value as HandoverPacketProofLevel,
  label,
}));

function resultOf(met: number, asked: number): HandoverReport['result'] {
  if (met === asked) return 'done';
  return met > 0 ? 'partial' : 'failed';
}

export function ReportDialog({ handover, onClose }: { handover: Handover; onClose: () => void }): ReactNode {
  const { id, row_version, case: from, sub_case, packet } = handover;
  const [command, draft, setDraft] = useDraftCommand('/handovers/{id}/complete', `report.${id}`, EMPTY);
  const bind = binderOf(draft, setDraft);
  const { met, ...report } = draft;
  const asked = packet.request.done_means;
  const result = resultOf(met.length, asked.length);
  const writes = api.useQuery('get', '/writes', {
    params: { query: { case_id: sub_case?.id, state: ['committed'] } },
  });
  const changes = writes.data?.items.map((write) => ({ text: write.title, write_ids: [write.id] }));

  const refusal =
    result === 'done' && handover.sub_case_claim === 'refuted'
      ? 'This case’s claim is refuted, so it cannot report that all is done.'
      : undefined;

  async function send(): Promise<void> {
    const done_means = asked.map((item) => ({ id: item.id, met: met.includes(item.id) }));
    const body = { ...report, row_version, result, done_means, changes };
    if (await command.run({ params: { path: { id } }, body })) onClose();
  }

  return (
    <FormDialog
      title={`Report back to ${from.id}`}
      description="The report lists this case’s committed writes. Neither case closes."
      command={command}
      submitLabel={`Report as ${RESULTS[result].label.toLowerCase()}`}
      disabledReason={refusal ?? (changes ? undefined : 'The write log has not been read yet.')}
      onSubmit={send}
      onClose={onClose}
    >
      <fieldset>
        <legend className="font-medium">Which of these are now true?</legend>
        {asked.map((item, index) => (
          <Checkbox
            key={item.id}
            autoFocus={index === 0}
            label={spellInvisible(item.text)}
            value={met.includes(item.id)}
            onChange={(isMet) =>
              setDraft({ ...draft, met: isMet ? [...met, item.id] : met.filter((each) => each !== item.id) })
            }
          />
        ))}
      </fieldset>
      {refusal && <Notice tone="bad" title={refusal} />}
      <TextArea required label="What was done" maxLength={8000} {...bind('summary')} />
      <Select label="How it was checked" options={PROOF_OPTIONS} {...bind('proof_level')} />
      <TextArea required label="How to undo it" rows={2} maxLength={8000} {...bind('revert_path')} />
    </FormDialog>
  );
}
