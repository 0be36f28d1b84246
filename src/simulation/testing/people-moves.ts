import { POLICY_CASES } from '#mock/studio/artefacts.ts';
import { WAIVED_RULE } from './second-person.ts';
import { PEOPLE } from './waits.ts';

const reason = 'The dice say so.';

/** `lead` is both engineer and approver, so only the rule of the second person stands in his way. */
const pickAuthor = (dice) => dice.weighted({ lead: 2, engineer: 1 });

async function decide({ read, command }, persona, id, decision, more = {}) {
  const { row_version, artefact_hash } = await read(`/inbox/${id}`);
  return command(persona, `/inbox/${id}/decide`, { decision, row_version, artefact_hash, reason, ...more });
}

/** `lead` always tries first, even on his own work. Then others do, so that most things come to an end. */
async function review(turn, id, { approvals = 1 } = {}) {
  const { dice, world } = turn;
  await world.checkInvariants();
  if (!(await decide(turn, 'lead', id, 'approve'))) world.count('approvals refused to lead');
  if (dice.chance(25)) return decide(turn, 'approver', id, approvals > 1 ? 'reject' : 'request_changes');
  for (const persona of ['approver', 'approver2'].slice(0, approvals))
    await decide(turn, persona, id, 'approve');
}

async function askForGate(turn) {
  const { world, dice, command, caseId } = turn;
  const body = { packet: { title: world.newMark() } };
  const gate = await command(pickAuthor(dice), `/cases/${caseId}/gates`, body);
  if (gate) await review(turn, gate.id);
}

/** At times the same text is then proposed again by someone else, which must not free its author to approve it. */
async function proposeKnowledge(turn) {
  const { world, dice, command } = turn;
  const content = { domain: 'ops/dice', title: world.newMark(), body: world.newMark() };
  let proposal = await command(pickAuthor(dice), '/knowledge/proposals', { content, reason });
  if (proposal && dice.chance(50)) {
    await decide(turn, 'approver', proposal.id, 'request_changes');
    await world.checkInvariants();
    proposal = await command('engineer', '/knowledge/proposals', {
      content,
      reason,
      supersedes: proposal.id,
    });
  }
  if (proposal) await review(turn, proposal.id);
}

async function askForException(turn) {
  const { rule, approvals } = WAIVED_RULE;
  const expires_at = new Date(Date.now() + 86_400_000).toISOString();
  const body = { rule, scope: 'agent', target: 'config-agent', reason, expires_at };
  const exception = await turn.command(pickAuthor(turn.dice), '/control/exceptions', body);
  if (exception) await review(turn, exception.id, { approvals });
}

/** An eval set for policies, since it needs no model. Players who edit it at once get in each other's way. */
async function releaseDraft(turn) {
  const { world, dice, read, command } = turn;
  const [{ id }] = (await read(`/studio/artefacts?kind=eval_set&key=${POLICY_CASES.key}`)).items;
  const path = `/studio/artefacts/${id}`;
  async function step(persona, name, fields) {
    const { row_version, draft } = await read(path);
    const shown = name === '/publish' && { artefact_hash: draft?.artefact_hash ?? '0'.repeat(64) };
    return command(persona, path + name, { row_version, ...shown, ...fields });
  }
  async function outcomeOf(name, fields) {
    const run = await step('engineer', name, fields);
    return run && (await read(`/studio/runs/${run.id}?wait=5`)).state;
  }
  for (const persona of [pickAuthor(dice), 'engineer'])
    await step(persona, '', { content: { ...POLICY_CASES, title: world.newMark() } });
  await outcomeOf('/try', { input: { case: POLICY_CASES.cases[0].id } });
  if ((await outcomeOf('/evaluate')) !== 'passed') return;
  await review(turn, id);
  await step('admin', '/publish');
}

async function handOver(turn) {
  const { world, dice, read, command, caseId } = turn;
  const wanted = { to_module: 'development', what: 'Look into it', why: reason, done_means: [reason] };
  const asked = await command(dice.pick(['engineer', 'lead']), `/cases/${caseId}/handovers`, wanted);
  if (!asked) return;
  await world.checkInvariants();
  if (dice.chance(20)) return;
  const decision = dice.weighted({ accept: 2, reject: 1 });
  for (const persona of ['lead', 'engineer'])
    await decide(turn, persona, asked.id, decision, { predicted_minutes: 5 });
  const { state, row_version, answered_by } = await read(`/handovers/${asked.id}`);
  if (state !== 'accepted') return;
  const report = { result: 'done', summary: reason, proof_level: 'stated', revert_path: reason };
  const done_means = [{ id: 'item-1', met: true }];
  await command(answered_by.id, `/handovers/${asked.id}/complete`, { ...report, done_means, row_version });
}

async function sendRequest(turn) {
  const { world, dice, command } = turn;
  const description = world.newMark();
  const request = await command('customer', '/client/requests', { title: 'Please help', description });
  if (!request) return;
  await world.checkInvariants();
  await decide(turn, dice.pick(['engineer', 'lead']), request.id, 'take');
  await command('customer', `/client/requests/${request.id}/messages`, { text: reason });
}

async function dismissNotices(turn) {
  const persona = turn.dice.pick(PEOPLE);
  const { items } = await turn.read('/inbox?limit=100', persona);
  for (const { id, notice } of items.filter(({ kind }) => kind === 'notice').slice(0, 5)) {
    turn.world.noticeSubjects.set(id, notice.about);
    await decide(turn, persona, id, 'dismiss');
  }
}

export const PEOPLE_MOVES = {
  askForGate,
  proposeKnowledge,
  askForException,
  releaseDraft,
  handOver,
  sendRequest,
  dismissNotices,
};
