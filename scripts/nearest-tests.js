import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';

const isTest = (file) => /\.(test|spec)\.tsx?$/.test(file);

const testsIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter(isTest).map((name) => posix.join(folder, name));

function testsAround(folder) {
  if (folder === '.') return [];
  const tests = testsIn(folder);
  return tests.length > 0 ? tests : testsAround(posix.dirname(folder));
}

/** A screen's journeys are named after one of its folders. The shell's stand in for those that have none. */
function journeysOf(file) {
  const named = file.split('/').map((folder) => `e2e/${folder}.spec.ts`);
  return named.findLast(existsSync) ?? 'e2e/shell.spec.ts';
}

/** The tests most likely to notice a change to a file. Following imports would pick nearly all, through the server. */
export function nearestTests(file) {
  if (isTest(file)) return existsSync(file) ? [file] : [];
  if (file.endsWith('.md')) return testsIn('src/manual');
  if (file.startsWith('api/') || file === 'openapi.yaml') return testsIn('src/server');
  if (file.startsWith('contracts/')) return testsIn('src/contracts');
  if (/^(src\/console|e2e)\//.test(file)) return [journeysOf(file), ...testsIn(posix.dirname(file))];
  return testsAround(posix.dirname(file));
}
