import type { ArtefactContent, EvalSetCase, EvalSetCheck, EvalSetTolerance } from '#generated/api.ts';
import { walkJson } from '../json/json-walk.ts';
import { isObject, pointerTo } from '../json/json.ts';
import { placeInWords } from '../text/violation.ts';
import { excerpt } from '../text/words.ts';
import { testCondition } from './expressions.ts';

type Leeway = Omit<EvalSetTolerance, 'path'>;

const DECIMAL = /^-?\d+(\.\d+)?$/;
const LONGEST_QUOTE = 120;

const quote = (value: unknown): string =>
  value === undefined ? 'missing' : excerpt(JSON.stringify(value), LONGEST_QUOTE);

const placeInOutput = (path: string): string => (path === '' ? 'The output' : placeInWords(path));

const numberIn = (value: unknown): number =>
  typeof value === 'number' || (typeof value === 'string' && DECIMAL.test(value)) ? Number(value) : NaN;

function isCloseEnough(
  expected: unknown,
  actual: unknown,
  { absolute, relative, ignore_case }: Leeway,
): boolean {
  if (expected === actual) return true;
  if (ignore_case && typeof expected === 'string' && typeof actual === 'string')
    if (expected.toLowerCase() === actual.toLowerCase()) return true;
  if (absolute === undefined && relative === undefined) return false;
  const wanted = numberIn(expected);
  const found = numberIn(actual);
  const allowed = Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(wanted));
  // As doubles, 1.1 and 1.0 are a little more than 0.1 apart.
  const rounding = Number.EPSILON * Math.max(Math.abs(wanted), Math.abs(found));
  return Math.abs(wanted - found) <= allowed + rounding;
}

/** Whether each expected item can have an actual one of its own. An item gives way when it has another that fits. */
function canPair(fits: boolean[][]): boolean {
  const owners = new Map<number, number>();
  const place = (item: number, asked: Set<number>): boolean =>
    (fits[item] ?? []).some((isFit, slot) => {
      if (!isFit || asked.has(slot)) return false;
      asked.add(slot);
      const owner = owners.get(slot);
      if (owner !== undefined && !place(owner, asked)) return false;
      owners.set(slot, item);
      return true;
    });
  return fits.every((_row, item) => place(item, new Set()));
}

/** An object may have more fields than its oracle. A tolerance covers all that lies under its path. */
function differences(
  expected: unknown,
  actual: unknown,
  path: string,
  tolerances: EvalSetTolerance[],
  outer: Leeway,
): string[] {
  const leeway = tolerances
    .filter((each) => each.path === path)
    .reduce<Leeway>((all, each) => ({ ...all, ...each }), outer);
  const within = (key: string | number, wanted: unknown, found: unknown): string[] =>
    differences(wanted, found, path + pointerTo([key]), tolerances, leeway);
  const differs = [`${placeInOutput(path)} is ${quote(actual)}, and should be ${quote(expected)}.`];

  if (isObject(expected) && isObject(actual)) {
    return Object.entries(expected).flatMap(([key, wanted]) =>
      within(key, wanted, Object.hasOwn(actual, key) ? actual[key] : undefined),
    );
  }
  if (!Array.isArray(expected) || !Array.isArray(actual))
    return isCloseEnough(expected, actual, leeway) ? [] : differs;
  if (expected.length !== actual.length) return differs;
  if (!leeway.ignore_order) return expected.flatMap((wanted, index) => within(index, wanted, actual[index]));
  const fits = expected.map((wanted, index) =>
    actual.map((found) => within(index, wanted, found).length === 0),
  );
  return canPair(fits) ? [] : differs;
}

function faultOf(
  check: EvalSetCheck,
  { input, oracle }: EvalSetCase,
  output: ArtefactContent,
): string | undefined {
  if (check.kind === 'expression') {
    const { holds, error } = testCondition(check.expression, { input, output, oracle });
    return holds
      ? undefined
      : `${check.expression} ${error ? `could not be evaluated: ${error}` : 'is false'}.`;
  }
  const found = [...walkJson(output)].find(({ pointer }) => pointer === check.path)?.value;
  // Otherwise an output with nothing in it would pass every `excludes`.
  if (typeof found !== 'string' && !Array.isArray(found))
    return `${placeInOutput(check.path)} is ${quote(found)}, and should be text or a list.`;
  const isWanted = check.kind === 'contains';
  if (found.includes(check.value) === isWanted) return undefined;
  return `${placeInOutput(check.path)} should ${isWanted ? '' : 'not '}contain ${quote(check.value)}.`;
}

/** Every way in which an output misses its oracle or fails a check. No model is involved. */
export function deterministicFaults(evalCase: EvalSetCase, output: ArtefactContent): string[] {
  const { oracle, tolerances = [], checks = [] } = evalCase;
  return [
    ...differences(oracle, output, '', tolerances, {}),
    ...checks.flatMap((check) => {
      const fault = faultOf(check, evalCase, output);
      return fault === undefined ? [] : [check.title ? `${check.title}: ${fault}` : fault];
    }),
  ];
}
