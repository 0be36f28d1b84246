import { randomUUID } from 'node:crypto';
import { sha256Hex } from '#core/json/hash.ts';
import { refTo, type PaperRef } from '#core/cases/paper-ref.ts';
import type { NewPaper, operations, Paper, PaperPage } from '#generated/api.ts';
import { bodyOf, type Link } from './link.ts';

type Query<Id extends keyof operations> = operations[Id]['parameters']['query'];

export interface PaperCalls {
  /** Identifiers become handles on the way in, so take the hash from the result, or use its `ref`. */
  storePaper(caseId: string, paper: NewPaper): Promise<Paper & { ref: PaperRef }>;
  uploadPaper(
    caseId: string,
    file: Query<'uploadPaper'> & { bytes: Uint8Array },
  ): Promise<Paper & { ref: PaperRef }>;
  listPapers(filter?: Query<'listPapers'>): Promise<PaperPage>;
  /** Opens one version, by default the latest, and throws unless the bytes have its hash. */
  readPaper(paperId: string, which?: Query<'getPaper'>): Promise<{ paper: Paper; bytes: Buffer }>;
}

const withRef = (paper: Paper): Paper & { ref: PaperRef } => ({
  ...paper,
  ref: refTo(paper),
});

export function paperCalls(link: Link): PaperCalls {
  return {
    storePaper: (id, body) =>
      bodyOf(link.POST('/cases/{id}/papers', { params: { path: { id } }, body })).then(withRef),
    uploadPaper: (id, { bytes, ...query }) =>
      bodyOf(
        link.POST('/cases/{id}/files', {
          params: { path: { id }, query },
          headers: { 'Content-Type': 'application/octet-stream' },
          body: '',
          bodySerializer: () => bytes,
        }),
      ).then(withRef),
    listPapers: (query) => bodyOf(link.GET('/papers', { params: { query } })),
    async readPaper(id, which = {}) {
      const path = { id };
      // A key of its own: a replayed run would otherwise be given its first token, long expired.
      const headers = { 'Idempotency-Key': randomUUID() };
      const { token, paper } = await bodyOf(
        link.POST('/papers/{id}/token', { params: { path }, headers, body: which }),
      );
      const bytes = Buffer.from(
        await bodyOf(
          link.GET('/papers/{id}/content', { params: { path, query: { token } }, parseAs: 'arrayBuffer' }),
        ),
      );
      if (sha256Hex(bytes) !== (which.hash ?? paper.hash))
        throw new Error(`Version ${paper.version} of ${id} does not have the hash that it was stored under.`);
      return { paper, bytes };
    },
  };
}
