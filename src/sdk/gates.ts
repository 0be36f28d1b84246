import type { Gate, GateComment, NewGate, Packet } from '#generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

export interface GateCalls {
  openGate(caseId: string, wanted: NewGate): Promise<Gate>;
  /** Go on only if the state is `approved`, and then do what `packet` says and nothing else. */
  waitForDecision(gateId: string, options?: WaitOptions): Promise<Gate>;
  /** Answers the `questions` of a gate or a write, which goes on waiting. */
  commentOnGate(gateId: string, text: string): Promise<GateComment>;
  /** Supersedes a gate, as you last read it, by a new one. */
  reviseGate(gate: Pick<Gate, 'id' | 'row_version'>, packet: Packet): Promise<Gate>;
}

export function gateCalls(link: Link): GateCalls {
  return {
    openGate: (id, body) => bodyOf(link.POST('/cases/{id}/gates', { params: { path: { id } }, body })),
    waitForDecision: (id, options) =>
      waitFor(
        (wait) => link.GET('/gates/{id}', { params: { path: { id }, query: { wait } } }),
        ({ state }) => state === 'open',
        options,
      ),
    commentOnGate: (id, text) =>
      bodyOf(link.POST('/gates/{id}/comments', { params: { path: { id } }, body: { text } })),
    reviseGate: ({ id, row_version }, packet) =>
      bodyOf(link.POST('/gates/{id}/revise', { params: { path: { id } }, body: { row_version, packet } })),
  };
}
