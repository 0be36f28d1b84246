import { CASE_RULES } from '#core/cases/case-rules.ts';

/** Within the hub's limit of groups for one connection. */
const MOST_CASES = 180;

async function openCase({ world, dice, command }) {
  if (world.cases.length >= MOST_CASES) return;
  const mark = world.newMark();
  const body = { module: 'support', title: mark };
  const drawn = dice.pick(['agent', 'engineer']);
  // An agent works only on its own cases, so it opens the strains' case and one of those in play.
  const opened = await command(world.cases.length < 2 ? 'agent' : drawn, '/cases', body, { title: mark });
  if (!opened) return;
  world.cases.push(opened.id);
  await Promise.all(world.followers.map(({ follow }) => follow(opened.id)));
}

/** A customer and an auditor try too, and must leave no trace. */
function postMessage({ world, dice, command, caseId }) {
  const persona = dice.weighted({ agent: 6, engineer: 2, approver: 1, admin: 1, auditor: 1, customer: 1 });
  const text = world.newMark();
  const body = { kind: persona === 'agent' ? 'progress' : 'finding', payload: { text } };
  return command(persona, `/cases/${caseId}/messages`, body, { text });
}

function askQuestion({ world, dice, command, caseId }) {
  const text = world.newMark();
  return command(
    dice.weighted({ agent: 3, lead: 1 }),
    `/cases/${caseId}/messages`,
    { kind: 'question', payload: { text } },
    { text },
  );
}

async function answerQuestion({ world, dice, read, command, caseId }) {
  const asked = dice.pick((await read(`/cases/${caseId}/cards?kind=question&limit=2`)).items);
  if (!asked) return;
  const text = world.newMark();
  const body = { kind: 'answer', payload: { text, question_id: asked.question_id } };
  await command(dice.pick(['engineer', 'approver']), `/cases/${caseId}/messages`, body, { text });
}

async function actOnCase({ dice, read, command, caseId }) {
  const { state, row_version } = await read(`/cases/${caseId}`);
  if (state === 'open' && dice.chance(80)) return;
  const actions = Object.keys(CASE_RULES).filter(
    (action) => action !== 'assign' && CASE_RULES[action].from.includes(state),
  );
  const body = { action: dice.pick(actions), row_version, reason: 'The dice say so.' };
  await command('engineer', `/cases/${caseId}/actions`, body);
}

function openGate({ world, dice, command, caseId }) {
  const body = { packet: { title: world.newMark() }, approvals_required: dice.chance(30) ? 2 : 1 };
  return command('agent', `/cases/${caseId}/gates`, body);
}

/** At times two approvers race, or one decides on a hash that is not the gate's. */
async function decideGate({ dice, read, command, caseId }) {
  const listed = dice.pick((await read(`/gates?state=open&case_id=${caseId}`)).items);
  if (!listed) return;
  const gate = await read(`/gates/${listed.id}`);
  const deciders = dice.chance(30) ? ['approver', 'approver2'] : [dice.pick(['approver', 'approver2'])];
  const decide = (persona) => {
    const body = {
      decision: dice.weighted({ approve: 8, reject: 1, request_changes: 1 }),
      reason: 'The dice say so.',
      row_version: gate.row_version,
      artefact_hash: dice.chance(5) ? '0'.repeat(64) : gate.artefact_hash,
    };
    return command(persona, `/gates/${gate.id}/decide`, body, { gate });
  };
  await Promise.all(deciders.map(decide));
}

function submitClaim({ world, command, caseId }) {
  return command('agent', `/cases/${caseId}/claims`, { claimed_outcome: world.newMark() });
}

function postEvidence({ dice, command, caseId }) {
  const body = { check_type: 'test_run', target: 'suite', expected: true, observed_value: dice.chance(80) };
  return command('verifier', `/cases/${caseId}/evidence`, body);
}

async function keepCheckpoint({ world, read }) {
  world.checkpoints.push(await read('/control/ledger/checkpoint'));
}

export const CASE_MOVES = {
  openCase,
  postMessage,
  askQuestion,
  answerQuestion,
  actOnCase,
  openGate,
  decideGate,
  submitClaim,
  postEvidence,
  keepCheckpoint,
};
