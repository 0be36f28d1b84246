import { sha256Hex } from '#core/json/hash.ts';
import type { PaperRef } from '#core/cases/paper-ref.ts';
import { labelOf } from '#core/text/words.ts';
import type { Case, ExperienceEntry, Handover, NormalisedArrival, SolutionPacket } from '#generated/api.ts';
import type { Option } from '#console/ui/fields.tsx';
import { linesOf } from '#console/ui/typed-list.ts';

export type Answers = Partial<Record<string, string>>;

export interface PaperField {
  name: string;
  label: string;
  hint?: string;
  options?: Option[];
  /** A single line, held to this length. */
  longest?: number;
  isOptional?: boolean;
}

interface Context {
  theCase: Case;
  authorId: string;
  handovers: Handover[];
  /** Stores a text as a paper of its own, for the document to refer to. */
  storeText: (key: string, title: string, markdown: string) => Promise<PaperRef>;
}

/** How a person writes, in a few plain fields, a paper that an agent would send as a document. */
export interface PaperForm {
  fields: (answers: Answers) => PaperField[];
  /** What the fields begin with, given the paper's last version if it has one. */
  begin: (theCase: Case, earlier?: unknown) => Answers;
  compose: (answers: Answers, context: Context) => Promise<object> | object;
}

const optionsOf = (...values: string[]): Option[] =>
  values.map((value) => ({ value, label: labelOf(value) }));
/** The contracts want names without spaces. */
const asName = (text: string): string => text.trim().replace(/\s+/g, '-');

const arrival: PaperForm = {
  fields: () => [
    {
      name: 'channel',
      label: 'How it came in',
      options: [
        { value: 'email', label: 'By e-mail' },
        { value: 'phone', label: 'By phone' },
        { value: 'chat', label: 'In a chat' },
        { value: 'monitor', label: 'From monitoring' },
      ],
    },
    {
      name: 'text',
      label: 'What was reported, and by whom',
      hint: 'E-mail addresses and phone numbers become handles.',
    },
  ],
  begin: ({ description, title }) => ({ channel: 'email', text: description || title }),
  async compose({ channel, text = '' }, { theCase, authorId, storeText }) {
    return {
      channel: channel as NormalisedArrival['channel'],
      origin_key: theCase.id,
      received_at: theCase.opened_at,
      reporter: authorId,
      body: await storeText('request', 'The request as it came', text),
      identifiers: [],
      attachments: [],
      mirrors: [],
      hints: {},
      intake: { outcome: 'opened', case_id: theCase.id },
    } satisfies NormalisedArrival;
  },
};

const solution: PaperForm = {
  fields: ({ kind }) => [
    { name: 'title', label: 'The solution, in one line', longest: 200 },
    { name: 'cause', label: 'What goes wrong, and why' },
    {
      name: 'kind',
      label: 'What it takes',
      options: [
        { value: 'answer', label: 'An answer, and no change' },
        { value: 'data_fix', label: 'A change to data' },
        { value: 'configuration', label: 'A change to configuration' },
        { value: 'development', label: 'A change to code' },
      ],
    },
    ...(kind === 'answer'
      ? []
      : [
          { name: 'change', label: 'Exactly what changes' },
          { name: 'revert_path', label: 'How to undo it' },
        ]),
    { name: 'replay', label: 'How to try it again', hint: 'One step a line.' },
    { name: 'surface', label: 'What the customer should then see' },
    { name: 'doubts', label: 'What is uncertain', hint: 'Optional. One point a line.', isOptional: true },
    {
      name: 'minutes',
      label: 'How long it will take',
      options: [
        { value: '15', label: 'About 15 minutes' },
        { value: '60', label: 'About an hour' },
        { value: '240', label: 'About 4 hours' },
        { value: '1440', label: 'About a day' },
        { value: '10080', label: 'About a week' },
      ],
    },
  ],
  begin(_theCase, earlier) {
    const last = earlier as SolutionPacket | undefined;
    return {
      kind: last?.kind ?? 'data_fix',
      minutes: String(last?.predicted_minutes ?? 60),
      title: last?.title,
      cause: last?.mechanism.text,
      change: last?.steps.map(({ change }) => change).join('\n'),
      revert_path: last?.revert_path,
      replay: last?.replay.steps.join('\n'),
      surface: last?.replay.customer_surface,
      doubts: last?.uncertainties.join('\n'),
    };
  },
  async compose(answers, { theCase, handovers, storeText }) {
    const { title = '', cause = '', change = '', revert_path = '', replay = '', surface = '' } = answers;
    const kind = answers.kind as SolutionPacket['kind'];
    const handover = handovers.findLast(
      ({ state, case: from, packet }) =>
        from.id === theCase.id &&
        packet.request.to_module === kind &&
        ['requested', 'accepted', 'completed'].includes(state),
    )?.paper;
    const means = async (): Promise<object> =>
      handover ? { handover } : { write_packet: await storeText('change', 'The exact change', change) };
    return {
      title,
      mechanism: { text: cause, verdict: 'unconfirmed', verifier: 'none' },
      kind,
      steps: kind === 'answer' ? [] : [{ change, expected_counts: {}, ...(await means()) }],
      revert_path: kind === 'answer' ? 'Nothing changes.' : revert_path,
      replay: { steps: linesOf(replay), customer_surface: surface },
      uncertainties: linesOf(answers.doubts ?? ''),
      predicted_minutes: Number(answers.minutes),
    } satisfies SolutionPacket;
  },
};

const experience: PaperForm = {
  fields: () => [
    {
      name: 'symptom',
      label: 'The symptom',
      hint: 'In general words, so that a repeat is found.',
      longest: 200,
    },
    // Named by its place in the document, so that a refusal of an address in it is shown beside it.
    { name: 'symptom/verbatim', label: 'The report', hint: 'Without e-mail addresses or phone numbers.' },
    { name: 'cause', label: 'The cause' },
    {
      name: 'layer',
      label: 'Where the cause lay',
      options: optionsOf('data', 'configuration', 'code', 'integration', 'infrastructure', 'usage'),
    },
    { name: 'fix', label: 'How to fix it next time' },
    { name: 'system', label: 'The system', longest: 200 },
    { name: 'version', label: 'Its version', hint: 'Optional.', longest: 200, isOptional: true },
  ],
  begin: ({ title, description }) => ({
    symptom: title,
    'symptom/verbatim': description || title,
    layer: 'data',
  }),
  compose(
    {
      symptom = '',
      cause = '',
      layer,
      fix = '',
      system = '',
      version = '',
      'symptom/verbatim': verbatim = '',
    },
    { theCase },
  ) {
    const normalised = symptom.trim().toLowerCase();
    return {
      title: symptom,
      symptom: { verbatim, normalised, hash: sha256Hex(normalised) },
      systems: [asName(system)],
      mechanism: { layer: layer as ExperienceEntry['mechanism']['layer'], text: cause },
      fix_shape: { text: fix },
      skill: null,
      links: [{ kind: 'case', id: theCase.id }],
      observed_version: asName(version) || 'unknown',
    } satisfies ExperienceEntry;
  },
};

/** By contract. Any other paper is uploaded as a file. */
export const PAPER_FORMS: Partial<Record<string, PaperForm>> = {
  'normalised-arrival': arrival,
  'solution-packet': solution,
  'experience-entry': experience,
};
