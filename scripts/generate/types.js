import { readdirSync, readFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';

const CONTRACT_REF = /^(?:contracts\/)?(?:([\w-]+)\.schema\.json)?(?:#(?:\/\$defs\/(\w+))?)?$/;

const pascal = (name) => name.replace(/(?:^|[-_])(\w)/g, (_match, letter) => letter.toUpperCase());
const typeName = (contract, definition = '') => pascal(contract) + pascal(definition);

/** Points each reference into a contract at the component that stands for it. */
function relinked(schema, ownContract) {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    // With a discriminator, the generator would replace each member's own const by the member's name.
    if (key === 'discriminator') return undefined;
    const match = key === '$ref' && CONTRACT_REF.exec(value);
    return match ? `#/components/schemas/${typeName(match[1] ?? ownContract, match[2])}` : value;
  });
}

function contractComponents() {
  const files = readdirSync('contracts').filter((file) => file.endsWith('.schema.json'));
  return files.sort().flatMap((file) => {
    const contract = file.replace('.schema.json', '');
    const source = JSON.parse(readFileSync(`contracts/${file}`, 'utf8'));
    const { $schema, $id, $defs = {}, ...root } = relinked(source, contract);
    const definitions = Object.entries($defs).map(([name, schema]) => [typeName(contract, name), schema]);
    return [[typeName(contract), root], ...definitions];
  });
}

/** Types for the API and for every contract: `write-shape` is `WriteShape`, and its `$defs/step` is `WriteShapeStep`. */
export async function generateTypes(openApi) {
  const document = relinked(openApi);
  // Our clients add the key themselves, so a call site need not.
  document.components.parameters.IdempotencyKey.required = false;
  for (const [name, schema] of contractComponents()) {
    if (name in document.components.schemas)
      throw new Error(`${name} names both a contract and an API schema`);
    document.components.schemas[name] = schema;
  }
  const options = {
    rootTypes: true,
    rootTypesNoSchemaPrefix: true,
    defaultNonNullable: false,
    emptyObjectsUnknown: true,
  };
  const types = astToString(await openapiTS(document, options));
  // Our clients throw a problem as an Error, and so that is what a failed query holds.
  return types.replaceAll(
    '"application/problem+json": components["schemas"]["Problem"]',
    '"application/problem+json": Error',
  );
}
