import { checkContract } from '#contracts/check.ts';
import { pinpointViolation } from '#core/text/violation.ts';
import { excerpt } from '#core/text/words.ts';
import type {
  AgentProfile,
  ArtefactContent,
  ModelTurn,
  ModelTurnToolCall,
  SkillManifest,
} from '#generated/api.ts';
import { skillsOf } from '../published.ts';
import { skillInputFaults } from './inputs.ts';
import { askModel, objectIn, type Conversation } from './model.ts';
import { Inconclusive, withoutTranscript, type RunContext } from './run-context.ts';
import { runSkill } from './run-skill.ts';

const LONGEST_UNREADABLE = 2000;

const PROTOCOL = `Each of your answers is one JSON object and nothing else: {"reasoning": "why", "action": ACTION}. ACTION is one of:
{"type": "tool_call", "tool": "NAME", "arguments": {…}} runs a tool, and its result is the next message.
{"type": "ask", "text": "…"} stops until a person answers.
{"type": "finish", "outcome": "done" or "partial" or "no_change", "text": "your account", "output": {…}} ends the task. Put every field that you were asked to set in output.
{"type": "fail", "text": "why"} gives the task up.`;

function systemPrompt({ instructions }: AgentProfile, skills: SkillManifest[]): string {
  const tools = skills.map(({ key, title, description, inputs }) => ({
    name: key,
    description: description ?? title,
    inputs,
  }));
  return [...instructions, PROTOCOL, `Tools: ${JSON.stringify(tools)}`].join('\n\n');
}

async function callTool(
  context: RunContext,
  skills: SkillManifest[],
  call: ModelTurnToolCall,
): Promise<ArtefactContent> {
  const skill = skills.find(({ key }) => key === call.tool);
  if (!skill) return { error: `There is no tool named ${call.tool}.` };
  const faults = skillInputFaults(skill, call.arguments);
  if (faults.length > 0) return { error: `${faults.map(pinpointViolation).join('; ')}.` };
  return runSkill(withoutTranscript(context), skill, call.arguments);
}

/** The model-turn loop. Its output leaves out the reasoning, so that no grader can be shown it. */
export async function runProfile(
  context: RunContext,
  profile: AgentProfile,
  input: ArtefactContent,
): Promise<ArtefactContent> {
  const skills = await skillsOf(context.reader.db, profile);
  const messages: Conversation['messages'] = [{ role: 'user', content: JSON.stringify(input) }];
  const conversation = { system: systemPrompt(profile, skills), messages, model: profile.model };
  const tools: string[] = [];

  async function reply(answer: string, content: ArtefactContent): Promise<void> {
    await context.note({ type: 'reply', reply: content });
    messages.push({ role: 'assistant', content: answer }, { role: 'user', content: JSON.stringify(content) });
  }

  for (let number = 1; number <= profile.max_turns; number++) {
    const answer = await askModel(context, conversation);
    const turn = objectIn(answer) as ModelTurn;
    const [fault] = checkContract('model-turn', turn);
    if (fault) {
      await context.note({ type: 'turn', number, unreadable: excerpt(answer, LONGEST_UNREADABLE) });
      if (number === profile.max_turns)
        throw new Inconclusive('The model’s last answer could not be read as a turn.');
      await reply(answer, { error: `That was not a model turn: ${pinpointViolation(fault)}.` });
      continue;
    }
    await context.note({ type: 'turn', number, turn });
    const { action } = turn;
    if (action.type === 'finish')
      return { ...action.output, action: 'finish', outcome: action.outcome, text: action.text, tools };
    if (action.type !== 'tool_call') return { action: action.type, text: action.text, tools };
    tools.push(action.tool);
    await reply(answer, await callTool(context, skills, action));
  }
  return { action: 'turn_limit', text: '', tools };
}
