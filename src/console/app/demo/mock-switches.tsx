import { Compass } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MockSwitches as Switches } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Checkbox, Select } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { setGuidePlace } from './guide-place.ts';

const LATENCIES = [
  { value: '0', label: 'None' },
  { value: '300', label: '300 ms' },
  { value: '2000', label: '2 s' },
];
const FAILURES = [
  { value: 'none', label: 'Works' },
  { value: 'request', label: 'Is refused' },
  { value: 'reply', label: 'Runs, but its reply is lost' },
] as const;

function SwitchesForm({ current, onClose }: { current: Switches; onClose: () => void }): ReactNode {
  const [body, setBody] = useState(current);
  const command = useCommand('/mock/switches');
  return (
    <Form
      command={command}
      submitLabel="Set switches"
      onCancel={onClose}
      onSubmit={async () => (await command.run({ body })) && onClose()}
    >
      <Select
        label="Added latency"
        options={LATENCIES}
        value={String(body.latency_ms)}
        onChange={(value) => setBody({ ...body, latency_ms: Number(value) })}
      />
      <Select
        label="The next command"
        options={FAILURES}
        value={body.fail_next ?? 'none'}
        onChange={(fail_next) => setBody({ ...body, fail_next })}
      />
      <Checkbox
        label="Drop the hub"
        hint="Live updates stop until you switch this off."
        value={body.hub_down ?? false}
        onChange={(hub_down) => setBody({ ...body, hub_down })}
      />
    </Form>
  );
}

export function MockSwitches({ onClose }: { onClose: () => void }): ReactNode {
  const switches = api.useQuery('get', '/mock/switches', {}, { gcTime: 0 });
  const restartGuide = (): void => {
    setGuidePlace(0);
    onClose();
  };
  return (
    <Dialog
      title="Mock data"
      description="Harbourline Mutual, its people and its customers are made up, and its agents follow scripts. The server and its rules are the real ones. These switches give it a bad day."
      onClose={onClose}
    >
      <Button icon={Compass} className="mb-4" onClick={restartGuide}>
        Show the guide from the start
      </Button>
      <Loaded query={switches}>{(current) => <SwitchesForm current={current} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}
