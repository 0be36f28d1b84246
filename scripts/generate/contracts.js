import { readdirSync } from 'node:fs';

const FIXTURES = ['valid', 'broken', 'expected'];

/** Lists of the files in contracts/. One that is missing or misnamed then fails the build. */
export function generateContractLists() {
  const names = readdirSync('contracts')
    .filter((file) => file !== 'fixtures')
    .map((file) => file.replace(/\.schema\.json$/, ''))
    .sort();
  const idOf = (name, part = '') => `${name}_${part}`.replaceAll('-', '_');
  const lines = (line) => names.map((name) => `${line(name)}\n`).join('');
  const schemaFile = (name) => `'../../contracts/${name}.schema.json'`;
  const fixtureImport = (name, kind) =>
    `import ${idOf(name, kind)} from '../../contracts/fixtures/${name}.${kind}.json?raw';`;
  return {
    'contract-schemas': `${lines((name) => `import ${idOf(name)} from ${schemaFile(name)};`)}
export const SCHEMAS: Record<string, object> = {\n${lines((name) => `  '${name}': ${idOf(name)},`)}};\n`,
    'contract-loaders': `export const LOAD_SCHEMA: Record<string, () => Promise<{ default: object }>> = {
${lines((name) => `  '${name}': () => import(${schemaFile(name)}),`)}};\n`,
    'contract-fixtures': `${lines((name) => FIXTURES.map((kind) => fixtureImport(name, kind)).join('\n'))}
export const FIXTURE_TEXTS: Record<string, Record<'valid' | 'broken' | 'expected', string>> = {
${lines((name) => `  '${name}': { ${FIXTURES.map((kind) => `${kind}: ${idOf(name, kind)}`).join(', ')} },`)}};\n`,
  };
}
