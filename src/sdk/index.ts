import { caseCalls, type CaseCalls } from './cases.ts';
import { gateCalls, type GateCalls } from './gates.ts';
import { paperCalls, type PaperCalls } from './papers.ts';
import { journeyCalls, type JourneyCalls } from './journeys.ts';
import { writeCalls, type WriteCalls } from './writes.ts';
import { claimCalls, type ClaimCalls } from './claims.ts';
import { profileCalls, type ProfileCalls } from './profiles.ts';
import { knowledgeCalls, type KnowledgeCalls } from './knowledge.ts';
import { toolCalls, type ToolCalls } from './tool-calls.ts';
import { createLink, type Link, type LinkOptions } from './link.ts';

export { ApiError } from '#core/service/api-error.ts';
export { hashJson } from '#core/json/hash.ts';
export type * from '#generated/api.ts';
export type { Link, LinkOptions, WaitOptions } from './link.ts';

export interface Agent
  extends
    CaseCalls,
    GateCalls,
    PaperCalls,
    JourneyCalls,
    WriteCalls,
    ClaimCalls,
    ProfileCalls,
    ToolCalls,
    KnowledgeCalls {
  /** Any other route, typed from openapi.yaml. */
  api: Link;
}

export function createAgent(options: LinkOptions): Agent {
  const api = createLink(options);
  return {
    api,
    ...caseCalls(api),
    ...gateCalls(api),
    ...paperCalls(api),
    ...journeyCalls(api),
    ...writeCalls(api),
    ...claimCalls(api),
    ...profileCalls(api),
    ...toolCalls(api),
    ...knowledgeCalls(api),
  };
}
