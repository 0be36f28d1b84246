import type { Feature } from '#server/platform/feature.ts';
import { preparedCommand } from '#server/platform/handlers.ts';
import { badField } from '#server/platform/problem.ts';
import { findWorkableCase } from '../cases/queries.ts';
import { handedOverVersions } from './access.ts';
import { dropLooseContents } from './contents.ts';
import { readFile } from './file-type.task.ts';
import { issueToken, listOpenings, openPaper } from './open-paper.ts';
import { preparePaper } from './prepare-paper.ts';
import { checkPaper, getPaper, listPapers, listPaperVersions } from './queries.ts';
import { resolveMessageRefs } from './references.ts';
import { storePrepared } from './store-paper.ts';
import { migrations } from './tables.ts';

const store = preparedCommand(
  'storePaper',
  async (reader, { params, body: { document, markdown, ...naming } }) => {
    const { id } = await findWorkableCase(reader, params.id);
    if (document && !markdown) return preparePaper(reader, id, { ...naming, document });
    if (markdown && !document) return preparePaper(reader, id, { ...naming, markdown });
    return badField('/document', 'one_content', 'or markdown is required, but not both');
  },
  async (change, { params }, paper) =>
    storePrepared(change, await findWorkableCase(change, params.id), paper),
);

const upload = preparedCommand(
  'uploadPaper',
  async (reader, { params, query: { name, key, title, contract }, body }) => {
    const { workers } = reader.services;
    const { id } = await findWorkableCase(reader, params.id);
    return workers.inTurn(body.byteLength, async () =>
      preparePaper(reader, id, { key, title, contract, file: await readFile(workers, name, body) }),
    );
  },
  async (change, { params }, paper) =>
    storePrepared(change, await findWorkableCase(change, params.id), paper),
);

export const feature: Feature = {
  migrations,
  agentAccess: { '/papers/{id}': async (reader, id) => void (await handedOverVersions(reader, id)) },
  handlers: [
    store,
    upload,
    listPapers,
    getPaper,
    listPaperVersions,
    checkPaper,
    issueToken,
    openPaper,
    listOpenings,
  ],
  vetoes: [resolveMessageRefs],
  jobs: [dropLooseContents],
};
