import type { NewToolCall, ToolCall } from '#generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

/** Less than the minute after which most clients give a call up. */
export const USUAL_WAIT_S = 50;
const SECONDS_BETWEEN_REPORTS = 5;

export interface CallOptions extends WaitOptions {
  /** Your framework's id of the call, under which its result can be reported. */
  callId?: string;
  /** Told at once, and every few seconds, while the call waits. */
  onPending?: (call: ToolCall) => unknown;
}

export interface ToolCalls {
  /** Makes a call, or joins the same call made earlier. Unless it is still `pending`, it has been collected. */
  callTool(wanted: NewToolCall, options?: CallOptions): Promise<ToolCall>;
}

export function toolCalls(api: Link): ToolCalls {
  return {
    async callTool(body, { seconds = Infinity, callId, onPending } = {}) {
      const until = Date.now() + seconds * 1000;
      let call = await bodyOf(api.POST('/tool-calls', { body }));
      if (call.id === null) return call;
      const path = { id: call.id };
      while (call.state === 'pending') {
        await onPending?.(call);
        const left = (until - Date.now()) / 1000;
        if (left <= 0) return call;
        call = await waitFor(
          (wait) => api.GET('/tool-calls/{id}', { params: { path, query: { wait } } }),
          ({ state }) => state === 'pending',
          { seconds: Math.min(left, SECONDS_BETWEEN_REPORTS) },
        );
      }
      return bodyOf(api.POST('/tool-calls/{id}/collect', { params: { path }, body: { call_id: callId } }));
    },
  };
}

/** For the model, of a call that has not run. */
export function whyNotRun({ state, reason = '', link }: ToolCall): string {
  return state === 'pending'
    ? `This call is still pending. ${reason} Show the user this link: ${link} Make exactly the same call again to go on waiting. It will not run twice.`
    : `Countersign refused this call. ${reason}`;
}
