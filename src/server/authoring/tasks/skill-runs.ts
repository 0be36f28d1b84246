// A skill on a real case. It runs dry first, and what it would write is then proposed like any other write.
import { pinpointViolation } from '#core/text/violation.ts';
import { excerpt } from '#core/text/words.ts';
import { hashJson } from '#core/json/hash.ts';
import type { RuntimeState, SkillManifest, WritePacketStep, WriteShapeStep } from '#generated/api.ts';
import { prepareWrite, shapeForOnce, submitWrite } from '#server/change/index.ts';
import type { Reader } from '#server/platform/context.ts';
import { preparedCommand } from '#server/platform/handlers.ts';
import { badField, conflict } from '#server/platform/problem.ts';
import { findCase, findWorkableCase, recordOnCase } from '#server/work/index.ts';
import { findPublished, skillsOf } from '../studio/published.ts';
import { skillInputFaults } from '../studio/runs/inputs.ts';
import { Inconclusive, type RehearsedWrite } from '../studio/runs/run-context.ts';
import { runSkill } from '../studio/runs/run-skill.ts';
import { findTask } from './tasks.ts';

async function skillOfTask(reader: Reader, caseId: string, key: string): Promise<SkillManifest> {
  const state = JSON.parse((await findTask(reader, caseId))?.state ?? 'null') as RuntimeState | null;
  const profile = state && (await findPublished(reader.db, 'agent_profile', state.profile));
  const skills = profile ? await skillsOf(reader.db, profile.content) : [];
  return (
    skills.find((skill) => skill.key === key) ??
    badField('/skill', 'unknown_skill', 'is not a skill of the profile that works this case')
  );
}

/** What it changes that none of its assertions tests. */
function gapsIn({ coverage }: SkillManifest, steps: WritePacketStep[]): string[] {
  const isTested = (name: string): boolean =>
    Object.entries(coverage).some(
      ([object, tests]) => tests.length > 0 && `${name}/`.startsWith(`${object}/`),
    );
  const changed = steps.flatMap((step) =>
    step.kind !== 'sql'
      ? []
      : step.values
        ? Object.keys(step.values).map((column) => `${step.table}/${column}`)
        : step.table,
  );
  return [...new Set(changed)]
    .filter((name) => !isTested(name))
    .map((name) => `No assertion of this skill tests ${name}.`);
}

export const runSkillOnCase = preparedCommand(
  'runSkill',
  async (reader, { params: { id }, body: { skill: key, inputs, dry_run = true } }) => {
    const onCase = await findWorkableCase(reader, id);
    const skill = await skillOfTask(reader, id, key);
    const [fault] = skillInputFaults(skill, inputs);
    if (fault) badField('/inputs', fault.rule, `do not fit: ${pinpointViolation(fault)}`);
    const writes: RehearsedWrite[] = [];
    const context = {
      reader,
      onCase,
      writes,
      signal: reader.services.closing,
      note: () => Promise.resolve(),
    };
    const result = await runSkill(context, skill, inputs).catch((error: Error) =>
      error instanceof Inconclusive ? conflict('target_unreachable', error.message) : Promise.reject(error),
    );
    const [first] = writes;
    if (dry_run || !first || !result.passed) return { result };
    if (writes.some(({ connector }) => connector !== first.connector))
      conflict('several_targets', 'This skill writes to several connectors, which one write cannot.');
    const steps = writes.map(
      ({ step, rows }) => (step.kind === 'sql' ? { ...step, count: String(rows) } : step) as WriteShapeStep,
    );
    const title = excerpt(skill.title, 200);
    const shape = shapeForOnce(reader, onCase, {
      name: 'skill',
      title,
      connector: first.connector,
      form: first.step.kind === 'sql' ? 'A' : 'E',
      steps,
    });
    const why = excerpt(
      `The skill ${key} was rehearsed, and its assertions held. Its teardown: ${skill.writes?.teardown}`,
      4000,
    );
    const uncertainties = gapsIn(
      skill,
      writes.map(({ step }) => step),
    ).slice(0, 20);
    return {
      result,
      proposal: await prepareWrite(reader, onCase, {
        title,
        why,
        uncertainties,
        shape,
        parameters: {},
        shapeId: null,
      }),
    };
  },
  async (change, { params: { id }, body }, { result, proposal }) => {
    await recordOnCase(change, await findCase(change.db, id), {
      kind: 'read.executed',
      target: { type: 'skill', id: body.skill },
      action: { requested: 'run', actual: result.passed ? 'passed' : 'failed' },
      hashes: { query: hashJson(body.inputs), result: hashJson(result) },
    });
    return { ...result, ...(proposal && { write_id: (await submitWrite(change, id, proposal)).id }) };
  },
);
