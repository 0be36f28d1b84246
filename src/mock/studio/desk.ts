import { hashJson } from '#core/json/hash.ts';
import { keyOf, type Valid } from '#core/studio/kinds.ts';
import type { Artefact, ArtefactContent, ArtefactKind } from '#generated/api.ts';
import { bodyOf } from '#sdk/link.ts';
import type { PersonaId } from '../organisation.ts';
import type { People } from '../people.ts';

const at = (id: string): { params: { path: { id: string } } } => ({ params: { path: { id } } });

/** Studio's steps, as the made-up people take them. In history, a run has ended by the time its command returns. */
export class Desk {
  constructor(
    private readonly people: People,
    private readonly author: PersonaId,
  ) {}

  async find(kind: ArtefactKind, key: string): Promise<Artefact | undefined> {
    const { items } = await bodyOf(
      this.people.as(this.author).GET('/studio/artefacts', { params: { query: { kind, key } } }),
    );
    return items[0] && this.#read(items[0].id);
  }

  async draft(document: Valid): Promise<string> {
    const { kind, content } = document;
    const author = this.people.as(this.author);
    const known = await this.find(kind, keyOf(kind, content));
    const saving = known
      ? author.POST('/studio/artefacts/{id}', {
          ...at(known.id),
          body: { row_version: known.row_version, content },
        })
      : author.POST('/studio/artefacts', { body: document });
    return (await bodyOf(saving)).id;
  }

  async tryAndEvaluate(id: string, input: ArtefactContent): Promise<void> {
    const { row_version } = await this.#read(id);
    await this.people
      .as(this.author)
      .POST('/studio/artefacts/{id}/try', { ...at(id), body: { row_version, input } });
    await this.people
      .as(this.author)
      .POST('/studio/artefacts/{id}/evaluate', { ...at(id), body: { row_version } });
  }

  /** Every step from a saved draft to a version in force. */
  async release(id: string, input: ArtefactContent): Promise<void> {
    await this.tryAndEvaluate(id, input);
    await this.people.settle('approver2', id, { decision: 'approve' });
    const { row_version, draft } = await this.#read(id);
    const body = { row_version, artefact_hash: hashJson(draft?.content) };
    await this.people.as('admin').POST('/studio/artefacts/{id}/publish', { ...at(id), body });
  }

  async rollBack(id: string, version: number, reason: string): Promise<void> {
    const { row_version } = await this.#read(id);
    await this.people
      .as('admin')
      .POST('/studio/artefacts/{id}/rollback', { ...at(id), body: { row_version, version, reason } });
  }

  #read(id: string): Promise<Artefact> {
    return bodyOf(this.people.as(this.author).GET('/studio/artefacts/{id}', at(id)));
  }
}
