import { negotiate, noteRequest, reportRejection } from '../negotiate.ts';
import { StagePapers } from '../stage-papers.ts';
import type { Story } from '../story.ts';

/** A risky gate that needs two people, one of whom has approved. */
export const story: Story = {
  startedHoursAgo: 1.5,
  async play(scene) {
    const agent = scene.as('dev-agent');
    const onCase = await agent.openCase({
      module: 'development',
      case_type: 'maintenance',
      title: 'Payment gateway signing key expires on Friday',
      description: 'The gateway will refuse card payments once the current key expires.',
      owner_id: 'lead',
      priority: 'urgent',
    });
    const { id } = onCase;
    const papers = new StagePapers(agent, onCase);
    const consult = await agent.post(id, {
      kind: 'consult',
      payload: { domain: 'development/payments', text: 'Does the gateway accept two signing keys at once?' },
    });
    await scene.as('engineer').post(id, {
      kind: 'advice',
      in_reply_to: consult.seq_no,
      payload: {
        confidence: 'high',
        text: 'Yes, for 24 hours after the new key is registered. Refunds are signed with the key of the original payment.',
      },
    });
    await scene.pass(8);
    await agent.enterStage(id, 'release');
    const opened = await agent.openGate(id, {
      key: 'release_approval',
      approvals_required: 2,
      expires_in_s: 20 * 3600,
      packet: {
        title: 'Rotate the payment gateway signing key',
        what: 'Sign new payments with the new key, and keep the old one for refunds only.',
        why: 'The current key expires on Friday at midnight. A rehearsal on staging took 40 payments and 5 refunds without an error.',
        target: 'payments-api, production',
        risk: 'high',
        changes: [
          {
            target: 'payments-api settings',
            before: { signing_key: 'gw-key-07', refund_keys: 'gw-key-07', timeout_s: 20 },
            after: { signing_key: 'gw-key-08', refund_keys: 'gw-key-07, gw-key-08', timeout_s: 20 },
          },
        ],
        revert: 'Set signing_key back to gw-key-07. That works for 24 hours, while the gateway accepts both.',
        uncertainties: [
          'Payments in flight during the restart, about two seconds, are retried by the gateway.',
        ],
      },
    });
    await scene.pass(15);
    await scene.earlier((people) =>
      people.decide('approver2', opened.id, 'approve', 'I watched the staging rehearsal.'),
    );

    scene.present();
    const gate = await negotiate(agent, opened, noteRequest);
    if (gate.state === 'rejected') return reportRejection(agent, gate);
    await agent.post(id, {
      kind: 'progress',
      payload: { text: 'Both approvals are in. Rolling the setting out.', percent: 50 },
    });
    await scene.pass(2);
    await agent.enterStage(id, 'sign_out');
    await papers.signOut(gate, {
      tested: '40 payments and 5 refunds on staging.',
      artefact: 'payments-api settings',
      revert: 'Set signing_key back to gw-key-07.',
    });
    await agent.post(id, {
      kind: 'result',
      payload: { outcome: 'done', text: 'New payments are signed with gw-key-08.' },
    });
  },
};
