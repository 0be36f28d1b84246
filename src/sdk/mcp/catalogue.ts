import { isUnderWay } from '#core/cases/handover-rules.ts';
import { isPending } from '#core/writes/states.ts';
import type { HandoverState, operations, WriteState } from '#generated/api.ts';

/** The tools that are one operation each. Their descriptions and arguments come from openapi.yaml. */
export const CALLS = {
  list_cases: 'listCases',
  open_case: 'openCase',
  get_case: 'getCase',
  list_cards: 'listCards',
  post_message: 'postMessage',
  open_gate: 'openGate',
  propose_route: 'proposeRoute',
  revise_gate: 'reviseGate',
  comment_on_gate: 'commentOnGate',
  list_papers: 'listPapers',
  store_paper: 'storePaper',
  list_modules: 'listModules',
  get_journey: 'getJourney',
  enter_stage: 'enterStage',
  hand_over: 'requestHandover',
  complete_handover: 'completeHandover',
  withdraw_handover: 'withdrawHandover',
  list_connectors: 'listConnectors',
  get_schema: 'getConnectorSchema',
  read_rows: 'readThroughConnector',
  list_shapes: 'listShapes',
  propose_shape: 'proposeShape',
  propose_write: 'proposeWrite',
  list_write_rows: 'listWriteRows',
  revert_write: 'revertWrite',
  submit_claim: 'submitClaim',
  search_knowledge: 'listKnowledgeEntries',
  read_knowledge: 'getKnowledgeEntry',
  propose_knowledge: 'proposeKnowledge',
} satisfies Record<string, keyof operations>;

export interface Wait {
  operation: keyof operations;
  description: string;
  isPending(state: string, given: Record<string, unknown>): boolean;
}

export const WAITS: Record<string, Wait> = {
  wait_for_decision: {
    operation: 'getGate',
    description:
      'Wait until a gate is decided. Go on only if it is approved, and do only what its packet says.',
    isPending: (state) => state === 'open',
  },
  wait_for_answer: {
    operation: 'getQuestion',
    description: 'Wait for the answer to a question. Ask one by posting a message of the kind question.',
    isPending: (state) => state === 'open',
  },
  wait_for_write: {
    operation: 'getWrite',
    description:
      'Wait until a proposed write has settled. Only the state committed means that the target changed.',
    isPending: (state) => isPending(state as WriteState),
  },
  wait_for_verdict: {
    operation: 'getClaim',
    description: 'Wait for the verdict on a completion claim.',
    isPending: (state) => state === 'checking',
  },
  wait_for_handover: {
    operation: 'getHandover',
    description: 'Wait until a handover is completed, rejected, expired or withdrawn.',
    isPending: (state, { until }) =>
      until === 'answered' ? state === 'requested' : isUnderWay(state as HandoverState),
  },
  wait_for_resume: {
    operation: 'getCase',
    description: 'After a case_paused refusal, wait until the case is no longer paused.',
    isPending: (state) => state === 'paused',
  },
};
