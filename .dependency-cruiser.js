// Which folder may import which. docs/architecture.md gives the reasons.

/** What each folder of src/ may import. `generated` is open to all. */
const LAYERS = {
  core: [],
  contracts: ['core'],
  connectors: ['core'],
  sdk: ['core'],
  runner: ['core', 'contracts', 'sdk'],
  console: ['core'],
  server: ['core', 'contracts', 'connectors', 'sdk', 'runner'],
  mock: ['core', 'contracts', 'connectors', 'sdk', 'runner', 'server'],
  cli: ['core', 'contracts', 'connectors', 'sdk', 'runner', 'server', 'mock'],
};

/** In the order in which work flows. */
const AREAS = ['people', 'work', 'approval', 'change', 'outcome', 'authoring', 'oversight'];

const TESTS = '\\.test\\.tsx?$|/testing/|^src/simulation/';
const oneOf = (names) => `(?:${names.join('|')})`;

const forbid = (name, from, to) => ({
  name,
  severity: 'error',
  from: { ...from, pathNot: [TESTS, ...(from.pathNot ?? [])] },
  to,
});

/** Each of these folders imports only itself and those before it. */
const inOrder = (parent, folders) =>
  folders.map((folder, place) =>
    forbid(
      `${folder}-imports-only-what-comes-earlier`,
      { path: `^${parent}/${folder}/` },
      { path: `^${parent}/`, pathNot: `^${parent}/${oneOf(folders.slice(0, place + 1))}/` },
    ),
  );

const inConsole = (folders) => ({ path: `^src/console/${oneOf(folders)}/` });

export default {
  forbidden: [
    forbid('no-cycle', { path: '^src/' }, { circular: true }),
    forbid('no-unresolved-import', {}, { couldNotResolve: true, pathNot: '\\?' }),
    ...Object.entries(LAYERS).map(([layer, allowed]) =>
      forbid(
        `${layer}-keeps-to-its-layers`,
        { path: `^src/${layer}/` },
        { path: '^src/', pathNot: `^src/${oneOf([layer, 'generated', ...allowed])}/` },
      ),
    ),
    forbid(
      'core-runs-in-the-browser',
      { path: '^src/core/', pathNot: ['\\.node\\.ts$'] },
      { dependencyTypes: ['core'] },
    ),

    ...inOrder('src/server', ['platform', ...AREAS]),
    ...AREAS.map((area) =>
      forbid(
        `${area}-is-used-through-its-index`,
        { path: '^src/', pathNot: [`^src/server/${area}/`, '^src/server/worker\\.ts$'] },
        { path: `^src/server/${area}/`, pathNot: `^src/server/${area}/index\\.ts$` },
      ),
    ),

    forbid('ui-is-generic', inConsole(['ui']), inConsole(['api', 'domain', 'workspaces', 'client', 'app'])),
    forbid(
      'api-draws-nothing',
      inConsole(['api']),
      inConsole(['ui', 'domain', 'workspaces', 'client', 'app']),
    ),
    forbid('domain-knows-no-page', inConsole(['domain']), inConsole(['workspaces', 'client', 'app'])),
    forbid('client-knows-no-workspace', inConsole(['client']), inConsole(['workspaces', 'app'])),
    forbid(
      'workspaces-stand-apart',
      { path: '^src/console/workspaces/([^/]+)/' },
      { ...inConsole(['workspaces', 'client', 'app']), pathNot: '^src/console/workspaces/$1/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
