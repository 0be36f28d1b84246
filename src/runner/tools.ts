// The tools that a profile gets. Studio shows a model the very same list.
import { CONTRACT_SCHEMAS } from '#contracts/schemas.ts';
import type { AgentProfile, SkillManifest } from '#generated/api.ts';
import { agentTools, type AgentTool } from '#sdk/mcp/tools.ts';
import type { ToolSpec } from './model.ts';

const TEXT = { type: 'string' };
const objectOf = (properties: object, required: string[]): object => ({
  type: 'object',
  properties,
  required,
});

/** The actions of `model-turn` other than a tool call. */
export const OWN_ACTIONS: ToolSpec[] = [
  {
    name: 'ask',
    description: 'Ask an engineer. It stops until one answers.',
    inputSchema: objectOf(
      {
        text: TEXT,
        options: { type: 'array', items: TEXT, description: 'Two to ten answers to choose from.' },
      },
      ['text'],
    ),
  },
  {
    name: 'finish',
    description:
      'End the task, or this stage of the case. Put each field that you were asked to set in output. To go on to a stage other than the usual one, set output.next_stage.',
    inputSchema: objectOf(
      {
        outcome: { type: 'string', enum: ['done', 'partial', 'no_change'] },
        text: TEXT,
        output: { type: 'object' },
      },
      ['outcome', 'text'],
    ),
  },
  {
    name: 'fail',
    description: 'Give the task up, and say why.',
    inputSchema: objectOf({ text: TEXT }, ['text']),
  },
];

/** The runner does these itself, or they would lead away from the case. */
const WITHHELD = /^(wait_for_.*|open_case|list_cases|enter_stage|list_modules|comment_on_gate)$/;

let known: AgentTool[] | undefined;
const everyTool = (): AgentTool[] => (known ??= agentTools(CONTRACT_SCHEMAS));

export const agentTool = (name: string): AgentTool | undefined =>
  everyTool().find(({ definition }) => definition.name === name);

/** The case is not the model's to choose, and neither is a command's key. */
function withoutCase({ definition: { name, description, inputSchema } }: AgentTool): ToolSpec {
  const { case_id, idempotency_key, ...properties } = inputSchema.properties ?? {};
  return {
    name,
    description,
    inputSchema: {
      ...inputSchema,
      properties,
      required: inputSchema.required?.filter((each) => each !== 'case_id'),
    },
  };
}

export function caseTools(): ToolSpec[] {
  return everyTool()
    .filter(({ definition }) => !WITHHELD.test(definition.name))
    .map(withoutCase);
}

function skillTool({ key, title, description = title, inputs, writes }: SkillManifest): ToolSpec {
  const fields = inputs.map(
    ({ name, type, description: about, example }) =>
      [
        name,
        {
          type: type === 'decimal' ? 'string' : type,
          description: about,
          examples: example === undefined ? undefined : [example],
        },
      ] as const,
  );
  const dry_run = writes && {
    type: 'boolean',
    description: 'It only rehearses its writes, unless this is false. Then it proposes them.',
  };
  return {
    name: key,
    description,
    inputSchema: objectOf(
      { dry_run, ...Object.fromEntries(fields) },
      inputs.map(({ name }) => name),
    ),
  };
}

export function toolsFor(profile: AgentProfile, skills: readonly SkillManifest[]): ToolSpec[] {
  const given = caseTools().filter(({ name }) => profile.tools?.includes(name) ?? true);
  // Of two with one name, the later counts.
  return [
    ...new Map(
      [...given, ...skills.map(skillTool), ...OWN_ACTIONS].map((tool) => [tool.name, tool]),
    ).values(),
  ];
}

/** A call of a skill, as its inputs and the one argument that is not among them. */
export function skillArguments(
  { inputs }: SkillManifest,
  given: Record<string, unknown>,
): { inputs: Record<string, unknown>; dry_run: boolean } {
  const { dry_run, ...others } = given;
  return inputs.some(({ name }) => name === 'dry_run')
    ? { inputs: given, dry_run: true }
    : { inputs: others, dry_run: dry_run !== false };
}
