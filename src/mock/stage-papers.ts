import { sha256Hex } from '#core/json/hash.ts';
import type {
  Agent,
  Case,
  ConfigurationChange,
  ExecutionObligations,
  ExperienceEntry,
  Gate,
  Packet,
  SignOutDocument,
  SolutionPacket,
} from '#sdk/index.ts';

type Ref = Awaited<ReturnType<Agent['storePaper']>>['ref'];

/** The papers that the default manifests ask for, written from the few facts in which stories differ. */
export class StagePapers {
  constructor(
    private readonly agent: Agent,
    private readonly onCase: Case,
  ) {}

  async store(key: string, contract: string, title: string, document: object): Promise<Ref> {
    return (await this.agent.storePaper(this.onCase.id, { key, contract, title, document: { ...document } }))
      .ref;
  }

  async arrival(): Promise<Ref> {
    const { id, title, description, opened_at, priority } = this.onCase;
    const markdown = description || title;
    const body = await this.agent.storePaper(id, {
      key: 'request',
      title: 'The request as it came',
      markdown,
    });
    return this.store('arrival', 'normalised-arrival', 'Arrival', {
      channel: 'email',
      origin_key: `desk-${id}`,
      received_at: opened_at,
      reporter: 'person-1',
      subject: title,
      body: body.ref,
      identifiers: [],
      attachments: [],
      mirrors: [],
      hints: { urgency: priority },
      intake: { outcome: 'opened', case_id: id },
    });
  }

  /** A solution of one step: a change that the packet spells out, or work that was handed over. */
  async solution(
    packet: Packet & { why: string; revert: string; uncertainties?: string[] },
    { check, handover }: { check: string; handover?: Ref },
  ): Promise<Ref> {
    const change = { key: 'change', title: 'The exact change', document: packet };
    const means = handover
      ? { handover }
      : { write_packet: (await this.agent.storePaper(this.onCase.id, change)).ref };
    return this.store('solution', 'solution-packet', packet.title, {
      title: packet.title,
      mechanism: { text: packet.why, verdict: 'confirmed', verifier: 'verifier' },
      kind: handover ? 'development' : 'data_fix',
      steps: [{ change: packet.title, expected_counts: { ...(packet.expected_counts as object) }, ...means }],
      revert_path: packet.revert,
      replay: { steps: ['Repeat what the customer did.'], customer_surface: check },
      uncertainties: packet.uncertainties ?? [],
      predicted_minutes: handover ? 240 : 20,
    } satisfies SolutionPacket);
  }

  experience(mechanism: ExperienceEntry['mechanism'], fix: string, system: string): Promise<Ref> {
    const { id, title, description } = this.onCase;
    const normalised = title.toLowerCase();
    return this.store('experience', 'experience-entry', `Lesson: ${title}`, {
      title,
      symptom: { verbatim: description || title, normalised, hash: sha256Hex(normalised) },
      systems: [system],
      mechanism,
      fix_shape: { text: fix },
      skill: null,
      links: [{ kind: 'case', id }],
      observed_version: '4.18.2',
    } satisfies ExperienceEntry);
  }

  specification(change: Omit<ConfigurationChange, 'schema_version' | 'effective_from'>): Promise<Ref> {
    const effective_from = `${Number(this.onCase.opened_at.slice(0, 4)) + 1}-04-01`;
    const specification = { schema_version: 1, effective_from, ...change };
    return this.store('input', 'configuration-input', change.title, {
      schema_version: 1,
      kind: 'change',
      specification,
    });
  }

  obligations(
    owed: Pick<ExecutionObligations, 'version' | 'steps'> & Partial<ExecutionObligations>,
  ): Promise<Ref> {
    return this.store('obligations', 'execution-obligations', 'Obligations', {
      schema_version: 1,
      case_id: this.onCase.id,
      assertions: [],
      external_work: [],
      effects: [],
      restorations: [],
      completion: { state: 'open' },
      ...owed,
    } satisfies ExecutionObligations);
  }

  signOut(
    gate: Gate,
    { tested, artefact, revert }: Record<'tested' | 'artefact' | 'revert', string>,
  ): Promise<Ref> {
    return this.store('sign_out', 'sign-out-document', 'Sign-out', {
      phase: 'sign_out',
      next_phase: 'service',
      tested: [{ what: tested, skill: 'staging-rehearsal', proof_level: 'dry_run' }],
      next_phase_needs: [],
      open_items: [],
      artefacts: [{ name: artefact, revert }],
      signatures: gate.decisions.map(({ by, at }) => ({ gate: gate.key ?? 'review', signed_by: by.id, at })),
    } satisfies SignOutDocument);
  }
}
