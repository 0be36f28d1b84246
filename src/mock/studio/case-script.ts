// How the stand-in works a Support case. It can answer a question, or correct one policy's premium.
import { sha256Hex } from '#core/json/hash.ts';
import { excerpt } from '#core/text/words.ts';
import type { ChatReply } from './model-endpoint.ts';

export interface Briefing {
  task: string;
  case: { id: string; title: string; module: string; priority: string; opened_at: string };
  stage: { key: string; needs: { status: string }[] };
  papers: { text?: string }[];
}

interface Result {
  id?: string;
  hash?: string;
  state?: string;
  answer?: string | null;
  error?: string;
  value?: { premium: string }[];
}

type Call = [why: string, tool: string, given: object];
type Script = Generator<Call, Call, Result>;

const refOf = ({ id, hash }: Result): object => ({ paper_id: id, hash });
const finish = (text: string, next_stage?: string): Call => [
  'This stage is done.',
  'finish',
  { outcome: 'done', text, output: { next_stage } },
];
const giveUp = (text: string): Call => ['My script has no way on from here.', 'fail', { text }];
const paper = (why: string, key: string, title: string, document: object, contract?: string): Call => [
  why,
  'store_paper',
  { key, title, contract, document },
];

function* intake({ task, case: { id, title, priority, opened_at }, stage }: Briefing, route: string): Script {
  if (stage.needs.some(({ status }) => status !== 'met')) {
    const body = refOf(
      yield [
        'I keep the request as it came.',
        'store_paper',
        { key: 'request', title: 'The request as it came', markdown: task },
      ],
    );
    const arrival = {
      channel: 'email',
      origin_key: `desk-${id}`,
      received_at: opened_at,
      reporter: 'person-1',
      subject: title,
      body,
    };
    const rest = {
      identifiers: [],
      attachments: [],
      mirrors: [],
      hints: { urgency: priority },
      intake: { outcome: 'opened', case_id: id },
    };
    yield paper(
      'Intake needs its arrival.',
      'arrival',
      'Arrival',
      { ...arrival, ...rest },
      'normalised-arrival',
    );
  }
  const packet = {
    schema_version: 1,
    case_id: id,
    title: title,
    route,
    why: 'My profile gives this route for such a request.',
    mechanism: { state: 'unknown' },
    evidence: [],
    alternatives: [],
    uncertainties: [],
    predicted_minutes: 20,
  };
  const { state } = yield ['A person decides the route.', 'propose_route', { packet }];
  if (state !== 'approved') return giveUp('The route was not approved.');
  return finish('The route is approved.', route === 'data_fix' ? 'diagnose' : 'wrap_up');
}

function* diagnose({ task }: Briefing): Script {
  const number = /\b[A-Z]{2}-\d{4}\b/.exec(task)?.[0];
  if (!number) return giveUp('The request names no policy.');
  const { value: [row] = [] } = yield [
    'I look at the policy.',
    'read_rows',
    { connector: 'policy-db', sql: `SELECT premium FROM policies WHERE number = '${number}'` },
  ];
  if (!row) return giveUp(`There is no policy ${number}.`);
  const { answer } = yield [
    'Only a person knows the right amount.',
    'ask',
    { text: `${number} has a premium of ${row.premium}. What should it be?` },
  ];
  const amount = /\d+(\.\d+)?(?!.*\d)/s.exec(answer?.replaceAll(',', '') ?? '')?.[0];
  if (!amount) return giveUp('The answer holds no amount.');
  const title = `Set the premium of ${number} to ${Number(amount).toFixed(2)}`;
  const revert = 'Revert the write.';
  const sql = `UPDATE policies SET premium = '${Number(amount).toFixed(2)}' WHERE number = '${number}'`;
  const write_packet = refOf(yield paper('I write the change down.', 'change', 'The exact change', { sql }));
  const solution = {
    title,
    kind: 'data_fix',
    mechanism: {
      text: 'The stored premium is not the agreed one.',
      verdict: 'confirmed',
      verifier: 'verifier',
    },
    steps: [{ change: sql, expected_counts: { policies: 1 }, write_packet }],
    revert_path: revert,
    uncertainties: [],
    predicted_minutes: 10,
    replay: { steps: ['Open the policy.'], customer_surface: 'The policy shows the agreed premium.' },
  };
  yield paper('Diagnose needs its solution.', 'solution', title, solution, 'solution-packet');
  const { state } = yield [
    'A person reviews the solution.',
    'open_gate',
    { key: 'solution_review', packet: { title, why: solution.mechanism.text, revert } },
  ];
  return state === 'approved'
    ? finish('The solution is approved.')
    : giveUp('The solution was not approved.');
}

function* fix({ papers }: Briefing): Script {
  const { title, steps } = JSON.parse(papers[0]?.text ?? '') as {
    title: string;
    steps: { change: string }[];
  };
  const { state } = yield [
    'I propose the approved change.',
    'propose_write',
    { title, why: 'It is the approved solution.', connector: 'policy-db', sql: steps[0]?.change },
  ];
  return state === 'committed' ? finish('The write has run.') : giveUp('The write did not run.');
}

function* verify(): Script {
  const { state } = yield [
    'Someone other than me checks it.',
    'submit_claim',
    { claimed_outcome: 'success' },
  ];
  return state === 'verified' ? finish('The claim is verified.') : giveUp('The claim was not verified.');
}

function* wrapUp({ task, case: { id, title } }: Briefing): Script {
  const normalised = title.toLowerCase();
  const lesson = {
    title,
    symptom: { verbatim: task, normalised, hash: sha256Hex(normalised) },
    systems: ['policy-db'],
    skill: null,
    mechanism: { layer: 'data', text: 'See the case.' },
    fix_shape: { text: 'As its route and solution say.' },
    links: [{ kind: 'case', id }],
    observed_version: '4.18.2',
  };
  yield paper(
    'I keep the lesson.',
    'experience',
    excerpt(`Lesson: ${title}`, 200),
    lesson,
    'experience-entry',
  );
  return finish('I have done all that my script covers.');
}

const SCRIPTS: Partial<Record<string, (briefing: Briefing, route: string) => Script>> = {
  intake,
  diagnose,
  fix,
  verify,
  wrap_up: wrapUp,
};

/** Plays the stage's script against the results so far, and gives its next call. */
export function caseTurn(briefing: Briefing, route: string, results: string[]): ChatReply {
  const script =
    briefing.case.module === 'support' ? SCRIPTS[briefing.stage.key]?.(briefing, route) : undefined;
  let step = script?.next();
  for (const result of results.map((text) => JSON.parse(text) as Result))
    step = result.error
      ? { done: true, value: giveUp(result.error) }
      : step?.done
        ? step
        : script?.next(result);
  const [text, tool, given] = step?.value ?? giveUp('I am a script, and know only the stages of Support.');
  return { text, calls: [[tool, given]] };
}
