import { existsSync, readdirSync } from 'node:fs';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const tests = ['**/*.test.{ts,tsx}', '**/testing/**'];

/** What each folder of src/ may import. `generated` is open to all. */
const layers = {
  core: [],
  contracts: ['core'],
  connectors: ['core'],
  sdk: ['core'],
  console: ['core'],
  server: ['core', 'contracts', 'connectors'],
  mock: ['core', 'contracts', 'connectors', 'sdk', 'server'],
  cli: ['core', 'contracts', 'connectors', 'sdk', 'server', 'mock'],
};

const foreignLayers = (layer) =>
  Object.keys(layers).filter((other) => other !== layer && !layers[layer].includes(other));

function forbid(folder, names, extraPatterns = []) {
  const layer = folder.split('/')[0];
  const forbidden = [...foreignLayers(layer), ...names];
  const upward = {
    regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
    message: `${folder} may not import this: see docs/architecture.md.`,
  };
  return {
    files: [`src/${folder}/**`],
    ignores: [...tests, '**/*.node.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [upward, ...extraPatterns] }] },
  };
}

const workspacesFolder = new URL('src/console/workspaces', import.meta.url);
const workspaces = existsSync(workspacesFolder) ? readdirSync(workspacesFolder) : [];
const noNode = { group: ['node:*'], message: 'This code also runs in the browser.' };

export default tseslint.config(
  { ignores: ['dist', '.countersign', 'src/generated', '**/*.gen.ts', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: 'error',
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['src/console/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  ...Object.keys(layers).map((layer) => forbid(layer, [], layer === 'core' ? [noNode] : [])),
  forbid('server/platform', ['features']),
  forbid('console/ui', ['api', 'app', 'domain', 'workspaces', 'client']),
  forbid('console/api', ['ui', 'app', 'domain', 'workspaces', 'client']),
  forbid('console/domain', ['app', 'workspaces', 'client']),
  forbid('console/client', ['app', 'workspaces']),
  ...workspaces.map((workspace) =>
    forbid(`console/workspaces/${workspace}`, [
      'app',
      'client',
      'workspaces',
      ...workspaces.filter((other) => other !== workspace),
    ]),
  ),
);
