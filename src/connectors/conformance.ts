import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { check as checkCapability } from '#core/contract-rules/connector-capability.ts';
import type { Arguments } from '#core/writes/parameters.ts';
import type { WriteShape, WriteShapeForm } from '#generated/api.ts';
import { execute, grantedOperation, valueOf } from './conformance-steps.ts';
import type { Check, Connector, ConnectorOperation } from './connector.ts';
import type { RefusalCode, Result } from './result.ts';

/** A connector on a fresh target, and what the checks need to know about that target. */
export interface ConformanceSubject {
  /** With a short time-out, because one check waits for a lease to expire. */
  connector: Connector;
  /** The same kind of connector, whose target is down. */
  unreachable: Connector;
  /** A write that changes the target. */
  shape: WriteShape;
  parameters: Arguments;
  /** A check whose observation that write changes. */
  check: Check;
  /** The target's state, read without the connector. */
  snapshot(): Promise<unknown>;
  /** Changes a row that the write touches. Needed for forms A and B. */
  disturb?(): Promise<void>;
  /** Text that must appear in nothing that either connector returns. */
  secrets?: string[];
}

export interface ConformanceCheck {
  name: string;
  /** The form that a connector must declare for this check to apply. */
  form?: WriteShapeForm;
  /** Rejects when the connector does not conform. */
  run(subject: ConformanceSubject): Promise<void>;
}

const FORMS = ['A', 'B', 'E'] as const;

function assertRefused(result: Result<unknown>, code: RefusalCode): void {
  assert.equal(result.ok ? 'success' : result.refusal.code, code);
}

const propose = (
  { connector, shape, parameters }: ConformanceSubject,
  form = shape.form,
): Promise<ConnectorOperation> => grantedOperation(connector, { ...shape, form }, parameters);

async function leavesUntouched(subject: ConformanceSubject, work: () => Promise<unknown>): Promise<void> {
  const before = await subject.snapshot();
  await work();
  assert.deepEqual(await subject.snapshot(), before);
}

const forEveryConnector: ConformanceCheck[] = [
  {
    name: 'declares sound capability rows, and reaches its target',
    async run({ connector }) {
      assert.deepEqual(checkCapability(connector.capability), []);
      assert.deepEqual(await connector.probe(), { status: 'direct' });
    },
  },
  {
    name: 'changes nothing by a dry run, a read or a check',
    run: (subject) =>
      leavesUntouched(subject, async () => {
        await propose(subject);
        valueOf(await subject.connector.read(subject.check.query));
        valueOf(await subject.connector.verify(subject.check));
      }),
  },
  {
    name: 'refuses each form that it does not declare',
    async run(subject) {
      const declared = subject.connector.capability.operations.flatMap((row) => row.write_forms);
      for (const form of FORMS.filter((candidate) => !declared.includes(candidate))) {
        assertRefused(await execute(subject.connector, await propose(subject, form)), 'unsupported');
      }
    },
  },
  {
    name: 'answers with values, and with no secret, when its target is down',
    async run(subject) {
      const { unreachable, check, secrets = [] } = subject;
      const operation = await propose(subject);
      const reach = await unreachable.probe();
      const landed = await unreachable.whatLanded(operation);
      assert.deepEqual([reach.status, landed.answer], ['unreachable', 'unknown']);
      const results = [
        await unreachable.read(check.query),
        await unreachable.verify(check),
        await execute(unreachable, operation),
      ];
      for (const result of results) assertRefused(result, 'unreachable');
      const returned = JSON.stringify([reach, landed, results, unreachable.capability]);
      assert.ok(!secrets.some((secret) => returned.includes(secret)), 'A secret was returned.');
    },
  },
];

const forEachForm = (form: WriteShapeForm): ConformanceCheck[] => [
  {
    name: 'runs a granted packet, and says truly what has landed',
    async run(subject) {
      const { connector, check } = subject;
      const operation = await propose(subject, form);
      const state = await subject.snapshot();
      const observed = valueOf(await connector.verify(check));
      assert.match((await connector.whatLanded(operation)).answer, /^(none|unknown)$/);
      valueOf(await execute(connector, operation));
      assert.notDeepEqual(await subject.snapshot(), state);
      assert.notDeepEqual(valueOf(await connector.verify(check)), observed);
      assert.match((await connector.whatLanded(operation)).answer, /^(all|unknown)$/);
    },
  },
  {
    name: 'refuses a packet that changed after its grant',
    run: (subject) =>
      leavesUntouched(subject, async () => {
        const operation = await propose(subject, form);
        const packet = { ...operation.packet, why: 'Edited after the approval.' };
        assertRefused(await execute(subject.connector, { ...operation, packet }), 'not_granted');
      }),
  },
];

const forTransactions = (form: WriteShapeForm): ConformanceCheck[] => [
  {
    name: 'rolls back, and names the row, when one changed after the dry run',
    async run(subject) {
      const operation = await propose(subject, form);
      await subject.disturb?.();
      await leavesUntouched(subject, async () => {
        const result = await execute(subject.connector, operation);
        assertRefused(result, 'rows_changed');
        assert.ok(!result.ok && result.refusal.drift?.length, 'No row was named.');
      });
    },
  },
  {
    name: 'runs a packet once, however often it is sent',
    async run(subject) {
      const operation = await propose(subject, form);
      const results = await Promise.all([1, 2, 3].map(() => execute(subject.connector, operation)));
      assert.equal(results.filter(({ ok }) => ok).length, 1);
    },
  },
];

const forLeases = (['rollback', 'expiry', 'close'] as const).map((ending): ConformanceCheck => ({
  name: `keeps nothing of a lease, and frees its rows, after its ${ending}`,
  async run(subject) {
    const { connector } = subject;
    const operation = await propose(subject, 'B');
    await leavesUntouched(subject, async () => {
      const lease = valueOf(await connector.beginLeasedWrite(operation));
      valueOf(await connector.applyUnderLease(lease));
      valueOf(await connector.verifyUnderLease(lease));
      if (ending === 'rollback') await connector.rollbackLease(lease);
      else if (ending === 'close') await connector.close();
      else await setTimeout(Date.parse(lease.expires_at) - Date.now() + 50);
      assertRefused(await connector.commitLease(lease), 'lease_ended');
    });
    if (ending !== 'close') valueOf(await execute(connector, operation));
  },
}));

/** What every connector must do. Give each check a fresh subject, under any test runner. */
export const CONFORMANCE_CHECKS: readonly ConformanceCheck[] = [
  ...forEveryConnector,
  ...FORMS.flatMap((form) =>
    [
      ...forEachForm(form),
      ...(form === 'E' ? [] : forTransactions(form)),
      ...(form === 'B' ? forLeases : []),
    ].map((check) => ({
      ...check,
      form,
      name: `form ${form}: ${check.name}`,
    })),
  ),
];
