// One case, from where its checkpoint stands until it waits for a person or is done.
import { setTimeout } from 'node:timers/promises';
import { stageOf } from '#core/cases/journey-rules.ts';
import { sha256Hex } from '#core/json/hash.ts';
import { countOf, excerpt } from '#core/text/words.ts';
import type { GateComment, PublishedProfile, Task } from '#generated/api.ts';
import { ApiError, type Agent } from '#sdk/index.ts';
import { bodyOf } from '#sdk/link.ts';
import { briefingFor } from './briefing.ts';
import { CaseCalls, isForModel, Waiting } from './case-calls.ts';
import { Checkpoint, NOTHING_SPENT, type Spent } from './checkpoint.ts';
import { runLoop, type Action, type TakenTurn } from './loop.ts';
import { askModel, ProviderFault, type Answer, type ModelSettings, type Question } from './model.ts';
import { skillArguments } from './tools.ts';
import { openCalls } from './transcript.ts';

export interface WorkOptions {
  runner: string;
  model: ModelSettings;
  budget: Spent;
  /** For a stage whose agent names none. By default, it is the profile with that agent's key. */
  profile?: string;
}

/** A person has said not to go on. */
class Dismissed extends Error {}

const GO_ON = 'Go on';
const STOP = 'Stop';
const AT_THE_GATE =
  'An approver has questions about what you asked them to approve. Answer in plain words, from your work so far. Say so if you do not know.';
const LONGEST_PAUSE_MS = 60_000;
const EARLIER_KEPT = 20;

export const readTask = ({ api }: Agent, id: string): Promise<Task> =>
  bodyOf(api.GET('/cases/{id}/task', { params: { path: { id } } }));

export class CaseWork {
  readonly #calls: CaseCalls;
  readonly #point: Checkpoint;

  constructor(
    private readonly agent: Agent,
    private readonly caseId: string,
    private task: Task,
    private readonly options: WorkOptions,
    private readonly signal: AbortSignal,
  ) {
    this.#calls = new CaseCalls(agent, caseId);
    this.#point = new Checkpoint(agent.api, { caseId, runner: options.runner }, task);
  }

  async run(): Promise<void> {
    const point = this.#point;
    const { state, messages, stage } = this.task;
    const hasEnded = state?.status === 'complete' || state?.status === 'failed';
    if (hasEnded && messages.length === 0 && state.stage === stage) return point.save(state.status);
    try {
      let end = await this.#workStage();
      for (; end === 'moved'; end = await this.#workStage())
        this.task = point.news = await readTask(this.agent, this.caseId);
      await point.save(end === 'paused' ? 'running' : 'complete', { release: true });
    } catch (error) {
      if (error instanceof Waiting) {
        await this.#answerApprovers(error.questions);
        return point.save('waiting', { waitsFor: error.pending });
      }
      if (error instanceof Dismissed) {
        this.#answerOpenCalls('A person said to stop.');
        return point.save('failed');
      }
      if (error instanceof ApiError && error.code === 'case_paused')
        return point.save('running', { release: true });
      throw error;
    }
  }

  /** Beside the conversation and with no call made, so that a question cannot set the agent to work. */
  async #answerApprovers(questions: GateComment[]): Promise<void> {
    const last = questions.at(-1);
    const { memory, profile: used } = this.#point;
    if (!last || !used) return;
    const { profile } = await this.agent.fetchProfile(used.key);
    const asked = {
      from: 'approver',
      questions: questions.map(({ text }) => text),
      work_so_far: excerpt(JSON.stringify(memory.transcript.slice(-6)), 40_000),
    };
    const system = [...profile.instructions, AT_THE_GATE].join('\n\n');
    const answer = await this.#ask({
      system,
      model: profile.model,
      transcript: [{ role: 'user', text: JSON.stringify(asked) }],
    }).catch((error: unknown) =>
      error instanceof ProviderFault ? undefined : Promise.reject(error as Error),
    );
    memory.spent = {
      ...memory.spent,
      tokens: memory.spent.tokens + (answer?.input_tokens ?? 0) + (answer?.output_tokens ?? 0),
    };
    const text = excerpt(answer?.text.trim() ?? '', 4000) || 'The model gave no answer to this.';
    // Refused if the gate has been decided meanwhile, or another runner has answered.
    await this.#calls
      .send('comment_on_gate', { gate_id: last.gate_id, text }, this.#point.keyOf('comment', last.seq_no))
      .catch((error: unknown) => isForModel(error) || Promise.reject(error as Error));
  }

  #answerOpenCalls(text: string): void {
    const { transcript } = this.#point.memory;
    for (const { call } of openCalls(transcript))
      transcript.push({ role: 'tool', id: call.id, name: call.name, text });
  }

  /** Asks whether to go on, and returns the answer if so. */
  async #halt(why: string): Promise<string> {
    const { memory } = this.#point;
    const key = this.#point.keyOf('halt', memory.halts, sha256Hex(why).slice(0, 16));
    const answer = await this.#calls.ask(
      { text: `${excerpt(why, 3000)} Shall I go on?`, options: [GO_ON, STOP] },
      key,
    );
    memory.halts++;
    if (answer === null || /^\s*(stop|no)\b/i.test(answer)) throw new Dismissed();
    return answer;
  }

  /** Read afresh at each stage and after each wait, so that a publish or a rollback reaches running cases. */
  async #profileOf(stage: string): Promise<PublishedProfile> {
    const { manifest } = this.task;
    const { agent: worker = manifest.module, name } = stageOf(manifest, stage);
    const key =
      manifest.agents.find((each) => each.key === worker)?.profile ?? this.options.profile ?? worker;
    for (;;) {
      const found = await this.agent
        .fetchProfile(key)
        .catch((error: unknown) =>
          error instanceof ApiError && error.status === 404 ? undefined : Promise.reject(error as Error),
        );
      if (found && !found.unusable) return found;
      await this.#halt(
        found?.unusable ??
          `The stage ${name} needs the profile “${key}”, and none is published. Publish it in Studio.`,
      );
    }
  }

  async #workStage(): Promise<'moved' | 'paused' | 'complete'> {
    const point = this.#point;
    const { memory } = this.#point;
    const stage = memory.stage ?? this.task.stage;
    const published = await this.#profileOf(stage);
    point.use(published);
    if (memory.stage === null) {
      const text = await briefingFor(this.agent, this.caseId, this.task, memory.earlier);
      Object.assign(memory, { stage, stage_turns: 0, transcript: [{ role: 'user', text }] });
    }
    for (;;) {
      try {
        const end = await runLoop({
          profile: published.profile,
          skills: published.skills,
          transcript: memory.transcript,
          ask: (question) => this.#ask(question),
          beforeTurn: () => this.#beforeTurn(published),
          afterTurn: (turn) => this.#afterTurn(published, stage, turn),
          act: (action, index) => this.#act(published, stage, action, point.keyOf(point.turn, index)),
        });
        if (end === 'moved') Object.assign(memory, { stage: null, transcript: [] });
        return end;
      } catch (error) {
        if (!(error instanceof ProviderFault)) throw error;
        await this.#halt(
          'This stage’s briefing and tools alone are more than the model can take. Give its profile fewer tools, or another model.',
        );
      }
    }
  }

  #remember(what: object): void {
    const { memory } = this.#point;
    memory.earlier = [...memory.earlier, what].slice(-EARLIER_KEPT);
  }

  #tell(message: object): void {
    this.#point.memory.transcript.push({ role: 'user', text: JSON.stringify(message) });
  }

  async #beforeTurn({ profile }: PublishedProfile): Promise<'moved' | 'paused' | undefined> {
    const point = this.#point;
    const { memory, news } = this.#point;
    const { budget } = this.options;
    if (news.case_state !== 'open') return 'paused';
    if (news.stage !== memory.stage) return 'moved';
    const { turns, tokens, ms } = memory.spent;
    const used = [
      memory.stage_turns >= profile.max_turns &&
        `its profile’s ${countOf(profile.max_turns, 'turn')} for one stage`,
      turns >= budget.turns && `its budget of ${countOf(budget.turns, 'turn')}`,
      tokens >= budget.tokens && `its budget of ${countOf(budget.tokens, 'token')}`,
      ms >= budget.ms && `its budget of ${countOf(Math.ceil(budget.ms / 60_000), 'minute')} with the model`,
    ].find(Boolean);
    if (used) {
      this.#tell({ from: 'staff', text: await this.#halt(`This case has used ${used}.`) });
      Object.assign(memory, { stage_turns: 0 }, !used.startsWith('its profile') && { spent: NOTHING_SPENT });
    }
    for (const { seq_no, from, text } of news.messages.filter((message) => message.seq_no > point.cursor)) {
      this.#tell({ from, text });
      this.#remember({ from, text: excerpt(text, 2000) });
      point.cursor = seq_no;
    }
    return undefined;
  }

  /** An outage costs no turn, and is waited out. */
  async #ask(question: Question): Promise<Answer> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await askModel(this.options.model, question, this.signal);
      } catch (error) {
        if (!(error instanceof ProviderFault) || error.details.isTooLong) throw error;
        const payload = {
          text: `${error.message} This is no fault of the agent’s. The runner keeps trying.`,
        };
        // Another runner may have said so already, in other words.
        if (attempt === 1)
          await this.#calls
            .send(
              'post_message',
              { kind: 'progress', payload },
              this.#point.keyOf('outage', this.#point.turn),
            )
            .catch(() => undefined);
        const pause = Math.max(
          error.details.retryAfterMs ?? 0,
          Math.min(LONGEST_PAUSE_MS, 250 * 2 ** attempt),
        );
        await setTimeout(Math.min(pause, 60 * LONGEST_PAUSE_MS), undefined, { signal: this.signal });
      }
    }
  }

  async #afterTurn(
    { profile: { key }, version }: PublishedProfile,
    stage: string,
    taken: TakenTurn,
  ): Promise<void> {
    const point = this.#point;
    const { memory } = this.#point;
    const { model, text, fault, calls, input_tokens, output_tokens, ms } = taken;
    memory.stage_turns++;
    memory.spent = {
      turns: memory.spent.turns + 1,
      tokens: memory.spent.tokens + input_tokens + output_tokens,
      ms: memory.spent.ms + ms,
    };
    const turn = {
      number: ++point.turn,
      stage,
      model,
      profile: key,
      version,
      input_tokens,
      output_tokens,
      ms,
      fault,
      text: excerpt(text, 1000) || undefined,
      calls: calls.map((call) => ({
        tool: call.name,
        arguments: excerpt(call.fault ?? JSON.stringify(call.arguments), 1000),
      })),
    };
    await point.save('running', { turn });
  }

  async #act(
    published: PublishedProfile,
    stage: string,
    action: Action,
    key: string,
  ): Promise<{ result: string } | { end: 'moved' | 'paused' | 'complete' }> {
    if (this.#point.news.case_state !== 'open') return { end: 'paused' };
    try {
      if (action.type === 'finish') return await this.#finish(stage, action, key);
      if (action.type === 'fail')
        return {
          result: JSON.stringify({
            from: 'staff',
            text: await this.#halt(`I have given up: ${action.text}`),
          }),
        };
      if (action.type === 'ask')
        return {
          result: JSON.stringify({
            answer: await this.#calls.ask({ text: action.text, options: action.options }, key),
          }),
        };
      const skill = published.skills.find((each) => each.key === action.tool);
      if (!skill) return { result: await this.#calls.settle(action.tool, action.arguments, key) };
      const body = { skill: skill.key, ...skillArguments(skill, action.arguments) };
      const ran = await bodyOf(
        this.agent.api.POST('/cases/{id}/skill-runs', {
          params: { path: { id: this.caseId } },
          body,
          headers: { 'Idempotency-Key': key },
        }),
      );
      return {
        result: ran.write_id ? await this.#calls.outcomeOf('write', ran.write_id) : JSON.stringify(ran),
      };
    } catch (error) {
      // A tool throws a bare Error for an argument that it cannot use. An outage has a cause.
      const isBadArgument = error instanceof Error && error.constructor === Error && !error.cause;
      if (!isForModel(error) && !isBadArgument) throw error;
      return { result: JSON.stringify({ error: (error as Error).message }) };
    }
  }

  async #finish(
    stage: string,
    { outcome, text, output }: Extract<Action, { type: 'finish' }>,
    key: string,
  ): Promise<{ result: string } | { end: 'moved' | 'complete' }> {
    const point = this.#point;
    const [usual] = stageOf(this.task.manifest, stage).next;
    if (usual) {
      await this.#calls.send(
        'enter_stage',
        { stage: output?.next_stage ?? usual, from: stage, note: excerpt(text, 2000) },
        key,
      );
      this.#remember({ stage, outcome, text: excerpt(text, 2000) });
      return { end: 'moved' };
    }
    if (point.news.messages.some(({ seq_no }) => seq_no > point.cursor))
      return { result: JSON.stringify({ error: 'Read the new messages first.' }) };
    const { stages } = await this.agent.getJourney(this.caseId);
    const lacking =
      stages.find((each) => each.key === stage)?.needs.filter(({ status }) => status !== 'met') ?? [];
    if (lacking.length > 0)
      return { result: JSON.stringify({ error: 'This stage still has needs.', lacking }) };
    await this.#calls.send('post_message', { kind: 'result', payload: { outcome, text } }, key);
    this.#answerOpenCalls('The case is finished, unless someone writes again.');
    return { end: 'complete' };
  }
}
