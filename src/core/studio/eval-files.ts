import type { ArtefactContent } from '#generated/api.ts';
import { isObject, type Json } from '../json/json.ts';
import { formatBytes, LIMITS } from '../service/limits.ts';
import { decodeUtf8, parseStrictJson } from '../json/strict-json.ts';

export type EvalFileFormat = 'json' | 'jsonl';

/** As JSON, the whole set. As JSON Lines, one case a line. */
export function writeEvalFile(set: ArtefactContent, format: EvalFileFormat): string {
  if (format === 'json') return `${JSON.stringify(set, null, 2)}\n`;
  return (Array.isArray(set.cases) ? set.cases : []).map((each) => `${JSON.stringify(each)}\n`).join('');
}

function requireCase(value: unknown, place: string): ArtefactContent {
  if (isObject(value) && (typeof value.id === 'string' || typeof value.id === 'number'))
    return { ...value, id: String(value.id).trim() };
  throw new Error(`${place} is not a case. A case is an object with an id, an input and an oracle.`);
}

function caseOnLine(line: string, number: number): ArtefactContent {
  let value: Json;
  try {
    value = parseStrictJson(line);
  } catch (cause) {
    throw new Error((cause as Error).message.replace(/\bline 1\b/, `line ${number}`), { cause });
  }
  return requireCase(value, `Line ${number}`);
}

/** A file whose first line is a whole case is JSON Lines, whatever it is called. */
function isCase(line: string): boolean {
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) && !('cases' in value);
  } catch {
    return false;
  }
}

/** The fields that a file gives an eval set: all of them if it holds a whole set, and otherwise its cases. */
export function readEvalFile(bytes: Uint8Array): ArtefactContent & { cases: ArtefactContent[] } {
  if (bytes.length > LIMITS.jsonBodyBytes)
    throw new Error(`The file is above the limit of ${formatBytes(LIMITS.jsonBodyBytes)}.`);
  const text = decodeUtf8(bytes);
  if (text.trim() === '') throw new Error('The file is empty.');
  const lines = text.split(/\r\n?|\n/);
  if (isCase(lines.find((line) => line.trim()) ?? ''))
    return { cases: lines.flatMap((line, index) => (line.trim() ? [caseOnLine(line, index + 1)] : [])) };

  const value = parseStrictJson(text);
  const set = isObject(value) ? value : { cases: value };
  if (!Array.isArray(set.cases)) throw new Error('The file holds neither an eval set nor a list of cases.');
  return { ...set, cases: set.cases.map((each, index) => requireCase(each, `Item ${index + 1}`)) };
}
