// A profile in the runner's own loop, with tools that change nothing.
import { CONTRACT_SCHEMAS } from '#contracts/schemas.ts';
import { pinpointViolation } from '#core/text/violation.ts';
import { excerpt } from '#core/text/words.ts';
import type { AgentProfile, ArtefactContent, ModelTurnToolCall, SkillManifest } from '#generated/api.ts';
import { actionOf, runLoop } from '#runner/loop.ts';
import { skillArguments } from '#runner/tools.ts';
import { skillsOf } from '../published.ts';
import { OperationRefused, rehearseSql } from './dry-operation.ts';
import { skillInputFaults } from './inputs.ts';
import { askInStudio } from './model.ts';
import { Inconclusive, withoutTranscript, type RunContext } from './run-context.ts';
import { runSkill, withoutIdentifiers } from './run-skill.ts';

async function rehearse(
  context: RunContext,
  skills: SkillManifest[],
  { tool, arguments: given }: ModelTurnToolCall,
): Promise<ArtefactContent> {
  const skill = skills.find(({ key }) => key === tool);
  if (skill) {
    const { inputs } = skillArguments(skill, given);
    const faults = skillInputFaults(skill, inputs);
    return faults.length > 0
      ? { error: `${faults.map(pinpointViolation).join('; ')}.` }
      : runSkill(withoutTranscript(context), skill, inputs);
  }
  const { connector, sql, name } = given;
  if (tool === 'get_contract')
    return { ...(CONTRACT_SCHEMAS.get(String(name)) ?? { error: 'There is no such contract.' }) };
  if (typeof connector !== 'string' || typeof sql !== 'string')
    return { rehearsal: true, note: 'There is no case, so nothing was done. Go on as if it had been.' };
  const found = await rehearseSql(context, connector, sql, tool !== 'read_rows').catch((error: Error) =>
    error instanceof OperationRefused ? { error: error.message } : Promise.reject(error),
  );
  return withoutIdentifiers(found);
}

/** Its output leaves out the reasoning, so that no grader can be shown it. */
export async function runProfile(
  context: RunContext,
  profile: AgentProfile,
  input: ArtefactContent,
): Promise<ArtefactContent> {
  const skills = await skillsOf(context.reader.db, profile);
  const tools: string[] = [];
  const calls: object[] = [];
  const made = (): ArtefactContent => ({ tools, ...(calls.length > 0 && { calls }) });
  let number = 0;
  return runLoop<ArtefactContent>({
    profile,
    skills,
    transcript: [{ role: 'user', text: JSON.stringify(input) }],
    ask: (question) => askInStudio(context, question),
    beforeTurn: () =>
      Promise.resolve(number < profile.max_turns ? undefined : { action: 'turn_limit', text: '', ...made() }),
    async afterTurn({ text, calls: asked, fault }) {
      number++;
      const reasoning = excerpt(text, 4000) || undefined;
      if (fault) await context.note({ type: 'turn', number, unreadable: text || fault });
      for (const call of asked)
        await context.note({
          type: 'turn',
          number,
          ...(call.fault ? { unreadable: call.name } : { turn: { reasoning, action: actionOf(call) } }),
        });
      if (number === profile.max_turns && asked.every((call) => call.fault))
        throw new Inconclusive('The model’s last answer could not be read as a turn.');
    },
    onRefused: (error) => context.note({ type: 'reply', reply: { error } }),
    async act(action) {
      if (action.type === 'finish')
        return {
          end: { ...action.output, action: 'finish', outcome: action.outcome, text: action.text, ...made() },
        };
      if (action.type !== 'tool_call') return { end: { action: action.type, text: action.text, ...made() } };
      tools.push(action.tool);
      if (skills.every(({ key }) => key !== action.tool))
        calls.push({ tool: action.tool, arguments: action.arguments });
      const reply = await rehearse(context, skills, action);
      await context.note({ type: 'reply', reply });
      return { result: JSON.stringify(reply) };
    },
  });
}
