import type { Feature } from '../../platform/feature.ts';
import { command, preparedCommand } from '../../platform/handlers.ts';
import { badField } from '../../platform/problem.ts';
import { findWorkableCase } from '../cases/queries.ts';
import { issueToken, listOpenings, openPaper } from './open-paper.ts';
import { checkPaper, getPaper, listPapers, listPaperVersions } from './queries.ts';
import { readFile } from './read-file.ts';
import { resolveMessageRefs } from './references.ts';
import { storePaper } from './store-paper.ts';
import { migrations } from './tables.ts';

const store = command('storePaper', async (change, { params, body: { document, markdown, ...naming } }) => {
  const onCase = await findWorkableCase(change, params.id);
  if (document && !markdown) return storePaper(change, onCase, { ...naming, document });
  if (markdown && !document) return storePaper(change, onCase, { ...naming, markdown });
  return badField('/document', 'one_content', 'or markdown is required, but not both');
});

const upload = preparedCommand(
  'uploadPaper',
  (_reader, { query, body }) => readFile(query.name, body),
  async (change, { params, query: { key, title, contract } }, file) =>
    storePaper(change, await findWorkableCase(change, params.id), { key, title, contract, file }),
);

export const feature: Feature = {
  migrations,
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
  reactions: [resolveMessageRefs],
};
