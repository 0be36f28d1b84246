import { toViolations } from '#contracts/schemas.ts';
import { pointerTo } from '#core/json/json.ts';
import { unless } from '#core/contract-rules/shared/rule-checks.ts';
import type { Candidate } from '#core/studio/kinds.ts';
import { listOf } from '#core/text/words.ts';
import type { ArtefactContent, SkillManifest, SkillManifestInput, Violation } from '#generated/api.ts';
import { validatorAt } from '#server/platform/http/contract.ts';

const VALIDATORS = {
  ImaginedOperation: validatorAt('components', 'schemas', 'ImaginedOperation'),
  SkillArguments: validatorAt('components', 'schemas', 'SkillArguments'),
};

const INPUT_TYPES: Record<SkillManifestInput['type'], [string, (value: unknown) => boolean]> = {
  string: ['text', (value) => typeof value === 'string'],
  integer: ['a whole number', Number.isSafeInteger],
  decimal: [
    'a decimal string such as "412.50"',
    (value) => typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value),
  ],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
};

export function breachesOf(schema: keyof typeof VALIDATORS, value: unknown): Violation[] {
  const validate = VALIDATORS[schema]();
  return validate(value) ? [] : toViolations(validate.errors);
}

export function skillInputFaults({ inputs }: SkillManifest, given: ArtefactContent): Violation[] {
  const strangers = Object.keys(given).filter((key) => inputs.every(({ name }) => name !== key));
  return [
    ...inputs.flatMap(({ name, type }) => {
      const [wanted, accepts] = INPUT_TYPES[type];
      return unless(accepts(given[name]), 'input_type', `/${name}`, `must be ${wanted}`);
    }),
    ...strangers.map((key) => ({
      pointer: pointerTo([key]),
      rule: 'unknown_input',
      message: 'is not an input of the skill',
    })),
  ];
}

/** Why a candidate cannot take an input. */
export function inputFaults({ kind, content }: Candidate, input: ArtefactContent): Violation[] {
  switch (kind) {
    case 'policy':
      return breachesOf('ImaginedOperation', input);
    case 'skill_manifest':
      return skillInputFaults(content, input);
    case 'agent_profile':
      return unless(
        typeof input.task === 'string' && input.task.trim() !== '',
        'required',
        '/task',
        'must say what to do',
      );
    case 'module_manifest': {
      const types = content.case_types.map(({ key }) => key);
      return unless(
        types.some((key) => key === input.case_type),
        'unknown_case_type',
        '/case_type',
        `must be ${listOf(types, 'or')}`,
      );
    }
  }
}
