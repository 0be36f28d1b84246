// What a runner keeps of a case between turns, on the server.
import type { PublishedProfile, RuntimeState, Task, TaskNews, Turn } from '#generated/api.ts';
import { bodyOf, type Link } from '#sdk/link.ts';
import { openCalls, type Entry } from './transcript.ts';

export interface Spent {
  turns: number;
  tokens: number;
  /** Waiting for the model. Time spent waiting for people does not count. */
  ms: number;
}

export type Memory = {
  /** The stage whose conversation `transcript` is. Null between two stages. */
  stage: string | null;
  transcript: Entry[];
  /** How earlier stages ended, and what people said in them. */
  earlier: object[];
  /** Since a person last said to go on. */
  spent: Spent;
  stage_turns: number;
  /** How often it has stopped to ask whether to go on. */
  halts: number;
};

export const NOTHING_SPENT: Spent = { turns: 0, tokens: 0, ms: 0 };

export class Checkpoint {
  readonly memory: Memory;
  news: TaskNews;
  turn: number;
  cursor: number;
  /** The profile in use, once it has been read. */
  profile: RuntimeState['profile'] | undefined;

  constructor(
    private readonly api: Link,
    private readonly where: { caseId: string; runner: string },
    private readonly task: Task,
  ) {
    this.memory = (task.memory as Memory | null) ?? {
      stage: null,
      transcript: [],
      earlier: [],
      spent: NOTHING_SPENT,
      stage_turns: 0,
      halts: 0,
    };
    this.news = task;
    this.turn = task.state?.turn ?? 0;
    this.cursor = task.state?.cursor ?? 0;
    this.profile = task.state?.profile;
  }

  use({ profile: { key }, version, artefact_hash: hash }: PublishedProfile): void {
    this.profile = { key, version, hash };
  }

  /** The same for whichever runner makes that call, however often. */
  keyOf(...parts: (string | number)[]): string {
    return [this.task.id, ...parts].join(':');
  }

  async save(
    status: RuntimeState['status'],
    {
      turn,
      waitsFor = [],
      release,
    }: { turn?: Turn; waitsFor?: RuntimeState['pending']; release?: boolean } = {},
  ): Promise<void> {
    const {
      task,
      memory,
      profile,
      where: { caseId, runner },
    } = this;
    const calls = openCalls(memory.transcript)
      .filter(({ call }) => !call.fault)
      .map(({ call, index }) => {
        const key = this.keyOf(this.turn, index);
        return {
          kind: 'call' as const,
          id: key,
          tool: call.name,
          arguments: call.arguments,
          idempotency_key: key,
        };
      });
    const state = profile && {
      schema_version: 1 as const,
      case_id: caseId,
      task_id: task.id,
      agent: task.agent_id,
      profile,
      status,
      manifest_version: task.manifest.version,
      stage: memory.stage ?? this.news.stage,
      turn: this.turn,
      cursor: this.cursor,
      pending: [...calls, ...waitsFor],
      papers: [],
      saved_at: new Date().toISOString(),
    };
    const body = { runner, revision: this.news.revision, state, memory, turn, release };
    this.news = await bodyOf(
      this.api.POST('/cases/{id}/task/checkpoint', { params: { path: { id: caseId } }, body }),
    );
  }
}
