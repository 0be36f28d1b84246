import { ApiError } from '#core/service/api-error.ts';
import { describeViolation } from '#core/text/violation.ts';
import { listOf } from '#core/text/words.ts';
import type { Violation } from '#generated/api.ts';

const TRY_AGAIN = 'Please try again in a moment: nothing will happen twice.';
const MOST_SENTENCES = 3;

/** The refusals whose `detail` is written for whoever wrote a program. */
const IN_PLAIN_WORDS: Partial<Record<string, string>> = {
  internal_error: `Something went wrong on the server. ${TRY_AGAIN}`,
  store_unavailable: `The server cannot reach or write to its data just now. ${TRY_AGAIN}`,
  busy: `The server has too many large files and requests in hand just now. ${TRY_AGAIN}`,
  stale_artefact:
    'What you read is not what the server holds now, so nothing was decided. Please read it again.',
  unexpected_response: `The server gave no proper answer. ${TRY_AGAIN}`,
};

export function violationsOf(error: Error | null): Violation[] {
  // The message of unreadable JSON is already a whole sentence.
  return error instanceof ApiError && error.code !== 'invalid_json' ? (error.problem.errors ?? []) : [];
}

/** Whether a violation is of the field with this name, or of something in it. */
export function isOfField({ pointer }: Violation, name: string | undefined): boolean {
  return name !== undefined && `${pointer}/`.startsWith(`/${name}/`);
}

export function inSentences(violations: Violation[]): string {
  const more = violations.length - MOST_SENTENCES;
  const sentences = violations.slice(0, MOST_SENTENCES).map((each) => `${describeViolation(each)}.`);
  return [...sentences, ...(more > 0 ? [`And ${more} more.`] : [])].join(' ');
}

/** Every error that a person sees is worded here. */
export function explain(error: Error): string {
  if (error instanceof TypeError)
    return 'The server did not answer. Check your connection, then try again: nothing will happen twice.';
  // The JSON reader names a place by its pointer and its line, and the line is enough.
  const message = error.message.replace(/^At .*? \(line (\d+)\): /s, 'On line $1, ');
  if (!(error instanceof ApiError)) return message;
  const violations = violationsOf(error);
  if (violations.length > 0) return inSentences(violations);
  if (error.code === 'body_too_large') return message.replace('The body is', 'What you sent is');
  const people = (error.problem.holders ?? [])
    .filter(({ kind }) => kind === 'person')
    .map(({ name }) => name);
  return (
    IN_PLAIN_WORDS[error.code] ?? (people.length > 0 ? `${message} Ask ${listOf(people, 'or')}.` : message)
  );
}
