import { hashJson } from '#core/json/hash.ts';
import type { CaseAction, GateChoice, InboxDecision } from '#generated/api.ts';
import { bodyOf, type Link } from '#sdk/link.ts';
import type { PersonaId } from './organisation.ts';

/** The made-up people, doing through the API what a viewer would do in the console. */
export class People {
  constructor(readonly as: (persona: PersonaId) => Link) {}

  async decide(persona: PersonaId, gateId: string, decision: GateChoice, reason?: string): Promise<void> {
    const params = { path: { id: gateId } };
    const { row_version, packet } = await bodyOf(this.as(persona).GET('/gates/{id}', { params }));
    const body = { decision, reason, row_version, artefact_hash: hashJson(packet) };
    await this.as(persona).POST('/gates/{id}/decide', { params, body });
  }

  async settle(
    persona: PersonaId,
    itemId: string,
    decision: Omit<InboxDecision, 'row_version' | 'artefact_hash'>,
  ): Promise<void> {
    const params = { path: { id: itemId } };
    const { row_version, artefact_hash } = await bodyOf(this.as(persona).GET('/inbox/{id}', { params }));
    await this.as(persona).POST('/inbox/{id}/decide', {
      params,
      body: { ...decision, row_version, artefact_hash },
    });
  }

  async act(persona: PersonaId, caseId: string, action: CaseAction, reason?: string): Promise<void> {
    const params = { path: { id: caseId } };
    const { row_version } = await bodyOf(this.as(persona).GET('/cases/{id}', { params }));
    await this.as(persona).POST('/cases/{id}/actions', { params, body: { action, reason, row_version } });
  }

  /** The engineer asks the customer to accept the work of a case. */
  async askToAccept(persona: PersonaId, caseId: string, done: string): Promise<void> {
    await this.as(persona).POST('/cases/{id}/request/acceptance', {
      params: { path: { id: caseId } },
      body: { done },
    });
  }

  /** The customer accepts the work or, given a reason, returns it. */
  async judge(persona: PersonaId, requestId: string, reason?: string): Promise<void> {
    const params = { path: { id: requestId } };
    const { row_version, summary } = await bodyOf(
      this.as(persona).GET('/client/requests/{id}/acceptance', { params }),
    );
    await this.as(persona).POST('/client/requests/{id}/acceptance', {
      params,
      body: { decision: reason ? 'return' : 'accept', reason, row_version, artefact_hash: hashJson(summary) },
    });
  }

  /** Closing a Support case proposes its lesson to Knowledge. */
  async acceptLatestProposal(persona: PersonaId): Promise<void> {
    const { items } = await bodyOf(
      this.as(persona).GET('/knowledge/proposals', { params: { query: { limit: 1 } } }),
    );
    await this.settle(persona, items[0]?.id ?? '', { decision: 'approve' });
  }

  async note(persona: PersonaId, caseId: string, text: string): Promise<void> {
    const body = { kind: 'progress', payload: { text } } as const;
    await this.as(persona).POST('/cases/{id}/messages', { params: { path: { id: caseId } }, body });
  }
}
