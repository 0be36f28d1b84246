// A read tool that an admin has paired with a tool, and what its answer must be.
import type { ToolOutput, ToolPairing, WriteShapeToolAbout } from '#generated/api.ts';
import type { Sides } from '../claims/read-back.ts';
import { sha256Hex } from '../json/hash.ts';
import { excerpt } from '../text/words.ts';
import { textsIn, type Call } from './arguments.ts';

export type ToolCheck = NonNullable<WriteShapeToolAbout['check']>;

const QUOTED_CHARACTERS = 200;

export const textOfOutput = ({ content }: ToolOutput): string =>
  content.flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : [])).join('\n');

/** Undefined when the call gives nothing to look for, since such a check could not fail. */
export function checkFor(
  { arguments: names, ...pairing }: ToolPairing,
  given: Call['arguments'],
): ToolCheck | undefined {
  const expected = given[pairing.argument];
  if (pairing.match === 'equals' ? typeof expected !== 'string' : !textsIn(expected).some(Boolean))
    return undefined;
  const taken = Object.entries(names).flatMap(([name, from]) =>
    Object.hasOwn(given, from) ? [[name, given[from]] as const] : [],
  );
  return { ...pairing, arguments: Object.fromEntries(taken) };
}

/** A long text is compared whole, by its hash. */
const quoted = (text: string): string =>
  text.length > QUOTED_CHARACTERS ? `${excerpt(text, QUOTED_CHARACTERS)} (SHA-256 ${sha256Hex(text)})` : text;

export function sidesOfCheck(
  { match, argument }: ToolCheck,
  given: Call['arguments'],
  output: ToolOutput,
): Sides {
  const answer = textOfOutput(output);
  const wanted = textsIn(given[argument]);
  if (match === 'equals')
    return {
      expected: { [argument]: quoted(wanted[0] ?? '') },
      observed_value: { [argument]: output.isError ? { error: quoted(answer) } : quoted(answer) },
    };
  // An answer is often JSON, in which a text stands escaped.
  const isIn = (text: string): boolean =>
    answer.includes(text) || answer.includes(JSON.stringify(text).slice(1, -1));
  const side = (isThere: (text: string) => boolean): Record<string, string> =>
    Object.fromEntries(
      wanted.filter(Boolean).map((text) => [quoted(text), isThere(text) ? 'there' : 'absent']),
    );
  return {
    expected: side(() => match === 'contains'),
    observed_value: output.isError ? { error: quoted(answer) } : side(isIn),
  };
}
