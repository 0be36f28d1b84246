import { hashJson } from '#core/json/hash.ts';

export const WANTED = { title: 'The premium is wrong', description: 'It went up tenfold.' };

/** A customer's request with the steps that follow it, for any server with `as`. */
export async function requestSteps({ as }, wanted = {}, customer = 'customer') {
  const { id } = await as(customer).run('/client/requests', { ...WANTED, ...wanted });
  const caseId = (await as('engineer').read(`/inbox/${id}`)).case.id;
  const path = `/client/requests/${id}`;
  return {
    id,
    caseId,
    path,
    seen: () => as(customer).read(path),
    async take(fields = {}, persona = 'engineer') {
      const { row_version, artefact_hash } = await as(persona).read(`/inbox/${id}`);
      return as(persona).post(`/inbox/${id}/decide`, {
        decision: 'take',
        row_version,
        artefact_hash,
        ...fields,
      });
    },
    /** Puts the tests' agent on the case, which stays with no owner. */
    async assign() {
      const { row_version } = await as('engineer').read(`/cases/${caseId}`);
      await as('engineer').run(`/cases/${caseId}/actions`, {
        action: 'assign',
        agent_id: 'agent',
        row_version,
      });
    },
    ask: (done = 'We corrected it.') => as('engineer').post(`/cases/${caseId}/request/acceptance`, { done }),
    /** Decides the summary that is given, or else the current one. */
    async judge(decision, reason = undefined, shown = undefined) {
      const { row_version, summary } = shown ?? (await as(customer).read(`${path}/acceptance`));
      return as(customer).post(`${path}/acceptance`, {
        decision,
        reason,
        row_version,
        artefact_hash: hashJson(summary),
      });
    },
  };
}
