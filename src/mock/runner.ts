// The real runner, inside the mock's process, as an agent of its own.
import { USUAL_BUDGET, type RunnerOptions } from '#runner/runner.ts';
import { issueCredential } from '#server/platform/auth/credentials.ts';
import { SYSTEM, type Services } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { tokenOf } from './organisation.ts';
import type { People } from './people.ts';

export const RUNNER_AGENT = 'runner-agent';

export async function registerRunner(people: People, services: Services): Promise<void> {
  const purpose =
    'Works Support cases from the published profile, on the scripted model unless a real one is named.';
  const entry = {
    id: RUNNER_AGENT,
    name: 'Runner agent',
    purpose,
    owner_id: 'engineer',
    provider: 'countersign run',
  };
  await people.as('admin').POST('/control/register', {
    body: { kind: 'agent', ...entry, data_classes: ['internal', 'financial'], connectors: ['policy-db'] },
  });
  await transact(services, SYSTEM, (change) =>
    issueCredential(change, {
      principalId: RUNNER_AGENT,
      kind: 'token',
      label: 'Mock token',
      secret: tokenOf(RUNNER_AGENT),
    }),
  );
}

export function runnerOptions(
  { options, settings, closing, log }: Services,
  send: RunnerOptions['send'],
): RunnerOptions {
  return {
    url: `http://mock${options.basePath}`,
    token: tokenOf(RUNNER_AGENT),
    send,
    signal: closing,
    model: settings,
    budget: USUAL_BUDGET,
    concurrency: 4,
    onFault: (id, err) => log.warn({ err, id }, 'the runner stopped on a case'),
  };
}
