// A model's calls, made on a real case. Each has a key, so that a runner which resumes makes it again to no effect.
import type { GateComment, RuntimeState } from '#generated/api.ts';
import { ApiError, type Agent } from '#sdk/index.ts';
import { agentTool } from './tools.ts';

type Given = Record<string, unknown>;

/** A person has to act. The runner gives the case up until then. */
export class Waiting extends Error {
  constructor(
    readonly pending: RuntimeState['pending'],
    /** What approvers have asked meanwhile. */
    readonly questions: GateComment[] = [],
  ) {
    super('The case waits.');
  }
}

/** For each tool that starts something, the kind of thing that is then waited for. */
const STARTS: Partial<Record<string, keyof typeof WAITS>> = {
  open_gate: 'gate',
  revise_gate: 'gate',
  propose_route: 'gate',
  propose_write: 'write',
  revert_write: 'write',
  submit_claim: 'claim',
  hand_over: 'handover',
};
const WAITS = {
  gate: 'wait_for_decision',
  question: 'wait_for_answer',
  write: 'wait_for_write',
  claim: 'wait_for_verdict',
  handover: 'wait_for_handover',
};

/** Whether a refusal is the model's to put right. The others stop the work, and the call is made again later. */
export const isForModel = (error: unknown): error is ApiError =>
  error instanceof ApiError &&
  error.status < 500 &&
  ![401, 423, 429].includes(error.status) &&
  !['case_paused', 'case_ended'].includes(error.code ?? '');

export class CaseCalls {
  constructor(
    private readonly agent: Agent,
    private readonly caseId: string,
  ) {}

  async send(name: string, given: Given, key?: string): Promise<string> {
    const tool = agentTool(name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    const { properties = {}, required = [] } = tool.definition.inputSchema;
    const all: Given = {
      ...given,
      ...('case_id' in properties && { case_id: this.caseId }),
      ...('idempotency_key' in properties && { idempotency_key: key }),
    };
    const missing = required.find((field) => (all[field] ?? '') === '');
    if (missing) return JSON.stringify({ error: `This needs ${missing}.` });
    const content = await tool.call(this.agent, all);
    return content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
  }

  /** The outcome of something that was started. */
  async outcomeOf(kind: keyof typeof WAITS, id: string, artefact_hash = ''): Promise<string> {
    const found = await this.send(WAITS[kind], { [`${kind}_id`]: id, seconds: 0 });
    const { status, questions } = JSON.parse(found) as { status?: string; questions?: GateComment[] };
    if (status !== 'still pending') return found;
    throw new Waiting(
      kind === 'gate'
        ? [{ kind, id, artefact_hash }]
        : kind === 'question' || kind === 'handover'
          ? [{ kind, id }]
          : [],
      questions,
    );
  }

  /** Makes a call and, if it starts something, gives how that ended. */
  async settle(name: string, given: Given, key: string): Promise<string> {
    const result = await this.send(name, given, key);
    const kind = name === 'post_message' && given.kind === 'question' ? 'question' : STARTS[name];
    if (!kind) return result;
    const {
      question_id,
      id = question_id,
      artefact_hash,
    } = JSON.parse(result) as Partial<Record<string, string>>;
    return id ? this.outcomeOf(kind, id, artefact_hash) : result;
  }

  async ask(payload: { text: string; options?: string[] }, key: string): Promise<string | null> {
    const { answer } = JSON.parse(await this.settle('post_message', { kind: 'question', payload }, key)) as {
      answer: { text: string } | null;
    };
    return answer?.text ?? null;
  }
}
