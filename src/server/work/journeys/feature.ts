import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { findWorkableCase } from '../cases/queries.ts';
import { enterStage } from './enter-stage.ts';
import { addModule, manifestsInUse, setRetired } from './modules.ts';
import { resolveObligations } from './obligations.ts';
import { readJourney } from './queries.ts';
import { migrations } from './tables.ts';

const listModules = query('listModules', async ({ db }) => ({
  items: await manifestsInUse(db),
  next: null,
}));

const add = command('addModule', (change, { body }) => addModule(change, body));

const retire = command('retireModule', (change, { params, body }) =>
  setRetired(change, params.id, body.retired),
);

const getJourney = query('getJourney', (reader, { params }) => readJourney(reader, params.id));

const enter = command('enterStage', async (change, { params, body }) => {
  await enterStage(change, await findWorkableCase(change, params.id), body);
  return readJourney(change, params.id);
});

export const feature: Feature = {
  migrations,
  handlers: [listModules, add, retire, getJourney, enter],
  vetoes: [resolveObligations],
};
