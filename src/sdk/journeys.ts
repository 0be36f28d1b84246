import { isUnderWay } from '#core/cases/handover-rules.ts';
import type { Handover, HandoverReport, Journey, NewHandover } from '#generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

type Shown = Pick<Handover, 'id' | 'row_version'>;

export interface JourneyCalls {
  /** The stages of a case, what each needs, and its handovers. */
  getJourney(caseId: string): Promise<Journey>;
  /** Refused with `stage_blocked` until the current stage's papers exist and its gates have passed. */
  enterStage(caseId: string, stage: string, note?: string): Promise<Journey>;
  handOver(caseId: string, wanted: NewHandover): Promise<Handover>;
  /** Waits until it is completed, rejected, expired or withdrawn; with `until: 'answered'`, or accepted. */
  waitForHandover(
    handoverId: string,
    options?: WaitOptions & { until?: 'answered' | 'ended' },
  ): Promise<Handover>;
  completeHandover(handover: Shown, report: Omit<HandoverReport, 'row_version'>): Promise<Handover>;
  withdrawHandover(handover: Shown, reason: string): Promise<Handover>;
}

export function journeyCalls(link: Link): JourneyCalls {
  return {
    getJourney: (id) => bodyOf(link.GET('/cases/{id}/journey', { params: { path: { id } } })),
    enterStage: (id, stage, note) =>
      bodyOf(link.POST('/cases/{id}/stage', { params: { path: { id } }, body: { stage, note } })),
    handOver: (id, body) => bodyOf(link.POST('/cases/{id}/handovers', { params: { path: { id } }, body })),
    waitForHandover: (id, { until, ...options } = {}) =>
      waitFor(
        (wait) => link.GET('/handovers/{id}', { params: { path: { id }, query: { wait, until } } }),
        ({ state }) => (until === 'answered' ? state === 'requested' : isUnderWay(state)),
        options,
      ),
    completeHandover: ({ id, row_version }, report) =>
      bodyOf(
        link.POST('/handovers/{id}/complete', { params: { path: { id } }, body: { ...report, row_version } }),
      ),
    withdrawHandover: ({ id, row_version }, reason) =>
      bodyOf(
        link.POST('/handovers/{id}/withdraw', { params: { path: { id } }, body: { row_version, reason } }),
      ),
  };
}
