import type { ArtefactContent, EvalSetRubric } from '#generated/api.ts';
import { caseTurn, type Briefing } from './case-script.ts';
import type { ChatReply, ChatRequest } from './model-endpoint.ts';

type Tool = NonNullable<ChatRequest['tools']>[number]['function'];

/** `When the task mentions "a" or "b", DEED`, `Otherwise, DEED` or `Always DEED`. */
const SENTENCE = /^(?:when\b(?<words>.*?)|otherwise|always),?\s+(?<deed>(?:set|ask|run)\s.*)$/i;
const SET = /^set (\w+) to ["“]([^"”]*)["”]/i;

const quotedIn = (text: string): string[] =>
  Array.from(text.matchAll(/["“]([^"”]+)["”]/g), ([, words = '']) => words);
const mentions = (text: string, words: string): boolean => text.toLowerCase().includes(words.toLowerCase());

/** What the instructions say to do about a task, in their order. Sentences of any other form are passed over. */
function deedsFor(system: string, task: string): { deed: string; because: string }[] {
  return system.split('\n').flatMap((line) => {
    const { words, deed } = SENTENCE.exec(line.trim())?.groups ?? {};
    if (deed === undefined) return [];
    if (words === undefined) return [{ deed, because: 'no other instruction applies' }];
    const found = quotedIn(words).find((each) => mentions(task, each));
    return found === undefined ? [] : [{ deed, because: `the task mentions “${found}”` }];
  });
}

/** Each argument is the word of the task that looks like the input's example: HM-1043 for HM-1001. */
function argumentsFor({ parameters: { properties = {} } }: Tool, task: string): ArtefactContent {
  const outline = (word: string): string => word.replace(/\d+/g, '0');
  const words = task.match(/[\w-]+(\.\d+)?/g) ?? [];
  return Object.fromEntries(
    Object.entries(properties).map(([name, { type, examples }]) => {
      const example = examples?.[0];
      const word = words.find((each) => outline(each) === outline(String(example)));
      return [name, word !== undefined && type === 'integer' ? Number(word) : (word ?? example)];
    }),
  );
}

function takeTurn(system: string, tools: Tool[], task: string, replies: string[]): ChatReply {
  const deeds = deedsFor(system, task);
  const calls = deeds.flatMap(({ deed, because }) => {
    const tool = tools.find(({ name }) => deed.split(/[\s.,]+/).includes(name));
    return /^run/i.test(deed) && tool ? [{ tool, because }] : [];
  });
  const call = calls[replies.length];
  if (call) {
    const { tool, because } = call;
    return { text: `I run ${tool.name} because ${because}.`, calls: [[tool.name, argumentsFor(tool, task)]] };
  }

  const output = new Map<string, string>();
  const account = calls.map(
    ({ tool }, index) =>
      `${tool.name} ${replies[index]?.startsWith('{"passed":true') ? 'passed' : 'did not pass'}.`,
  );
  for (const { deed, because } of deeds) {
    if (/^ask/i.test(deed))
      return { text: `I ask because ${because}.`, calls: [['ask', { text: quotedIn(deed)[0] ?? deed }]] };
    const [, field, value = ''] = SET.exec(deed) ?? [];
    if (field === undefined || output.has(field)) continue;
    output.set(field, value);
    account.push(`I set ${field} to ${value} because ${because}.`);
  }
  if (account.length === 0)
    return { calls: [['fail', { text: 'No instruction that I can follow covers this task.' }]] };
  return {
    text: 'The first instruction that applies to a field decides it.',
    calls: [['finish', { outcome: 'done', text: account.join(' '), output: Object.fromEntries(output) }]],
  };
}

/** A criterion holds when the output has the words that it quotes or, after "Does not", lacks them. */
function grade({ criteria }: EvalSetRubric, output: string): { verdict: string; reason: string } {
  const vague = criteria.find((criterion) => quotedIn(criterion).length === 0);
  if (vague)
    return {
      verdict: 'unknown',
      reason: `A script can judge only quoted words, and this has none: ${vague}`,
    };
  const unmet = criteria.find((criterion) =>
    quotedIn(criterion).some((words) => mentions(output, words) === /^does not/i.test(criterion)),
  );
  return unmet
    ? { verdict: 'fail', reason: `Not met: ${unmet}` }
    : { verdict: 'pass', reason: 'Every criterion holds.' };
}

/** The stand-in's answer, which follows from the conversation and from nothing else. */
export function scriptedAnswer({ messages, tools = [] }: ChatRequest): ChatReply {
  const said = (role: string): string[] =>
    messages.filter((each) => each.role === role).map(({ content }) => content ?? '');
  const first = JSON.parse(said('user')[0] ?? '{}') as Partial<Briefing> & {
    questions?: string[];
    rubric?: EvalSetRubric;
    material?: { output: unknown };
  };
  const { task = '', rubric, material } = first;
  const system = said('system').join('\n');
  if (rubric && material) return JSON.stringify(grade(rubric, JSON.stringify(material.output)));
  if (first.questions)
    return 'I am a scripted stand-in for a model, and can only point to the packet: it holds all that I would do.';
  if (!first.case)
    return takeTurn(
      system,
      tools.map((tool) => tool.function),
      task,
      said('tool'),
    );
  const route = deedsFor(system, task)
    .map(({ deed }) => SET.exec(deed))
    .find((found) => found?.[1] === 'route')?.[2];
  return caseTurn(first as Briefing, route ?? 'answer', said('tool'));
}
