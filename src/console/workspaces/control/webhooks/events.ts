import type { WebhookEvent } from '#generated/api.ts';

export const EVENT_LABELS: Record<WebhookEvent, string> = {
  'gate.opened': 'Gate opened',
  'gate.decided': 'Gate decided',
  'gate.withdrawn': 'Gate expired or replaced',
  'question.asked': 'Question asked',
  'batch.held': 'Write held',
  'write.settled': 'Write settled',
  'claim.decided': 'Verdict reached',
  'kill_switch.changed': 'Kill switch used',
  'case.opened': 'Case opened',
  'case.closed': 'Case ended',
  'handover.changed': 'Handover changed',
  'acceptance.requested': 'Acceptance requested',
  'ledger.checkpoint': 'Checkpoint signed',
};

export const EVENT_OPTIONS = Object.entries(EVENT_LABELS).map(([value, label]) => ({
  value: value as WebhookEvent,
  label,
}));
