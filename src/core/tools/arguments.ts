// Reads a tool call's arguments by their names and their schema, since no tool says which of them is a command or a file.
import type { WriteShapeToolAbout } from '#generated/api.ts';
import { isObject } from '../json/json.ts';
import { excerpt } from '../text/words.ts';

export interface Call {
  tool: string;
  arguments: Record<string, unknown>;
  about?: WriteShapeToolAbout;
}

export interface Edit {
  /** The names of the two arguments. */
  names: [string, string];
  before: string;
  after: string;
}

export const isCommandName = (name: string): boolean => /^(command|cmd|script|shell_?command)$/i.test(name);
export const isPathName = (name: string): boolean =>
  /(^|_)(paths?|file(_?name)?|directory|source|destination)$/i.test(name);

/** A pair such as `oldText` and `newText`, or `old_string` and `new_string`. */
export function editIn(fields: Record<string, unknown>): Edit | undefined {
  for (const [name, before] of Object.entries(fields)) {
    const partner = name.replace(/^old/, 'new');
    const after = fields[partner];
    if (partner !== name && typeof before === 'string' && typeof after === 'string')
      return { names: [name, partner], before, after };
  }
  return undefined;
}

/** The fields that a schema declares, in its order. Whoever wrote the schema is not trusted to have written a sound one. */
export function fieldsIn(schema: unknown): Map<string, Record<string, unknown>> {
  const fields = isObject(schema) && isObject(schema.properties) ? Object.entries(schema.properties) : [];
  return new Map(fields.map(([name, field]) => [name, isObject(field) ? field : {}]));
}

/** Every text in a value, at any depth. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

const LONGEST_SUBJECT = 100;

/** The command or the file that a call is about, if it has one. */
function subjectOf(call: Call): string | undefined {
  const texts = Object.entries(call.arguments).filter(([, value]) => typeof value === 'string');
  const [, subject] =
    texts.find(([name]) => isCommandName(name)) ?? texts.find(([name]) => isPathName(name)) ?? [];
  return (typeof subject === 'string' && excerpt(subject, LONGEST_SUBJECT)) || undefined;
}

export const titleOfCall = (call: Call): string =>
  excerpt([call.tool, subjectOf(call)].filter(Boolean).join(': '), 200);
