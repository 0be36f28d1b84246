// What an approver should look at in a tool call. Like the findings on rows, they are hints and no filter.
import { isObject } from '../json/json.ts';
import type { Finding, FindingKind } from '../review/finding.ts';
import { textFaultsIn } from '../review/findings/text.ts';
import { faultOfForm } from '../review/findings/values.ts';
import { listOf } from '../text/words.ts';
import { editIn, fieldsIn, isCommandName, isPathName, type Call } from './arguments.ts';

export type ToolFinding = Pick<Finding, 'kind' | 'level' | 'text'>;

/** Each gap is bounded, so that a long command takes no longer than its length. */
const COMMANDS: [RegExp, FindingKind, string][] = [
  [/\brm\s[^;|&\n]{0,200}?(?<=\s)-(?:[a-z]{0,5}r|-recursive)/i, 'irreversible', 'deletes whole folders'],
  [
    /\bgit\s[^;|&\n]{0,200}?\bpush\b[^;|&\n]{0,200}?\s(?:--force|-f\b|\+)/,
    'irreversible',
    'overwrites the history of a remote branch',
  ],
  [
    /\bgit\s{1,9}(?:reset\s{1,9}--hard|clean\s{1,9}-\w{0,3}f)/,
    'irreversible',
    'throws uncommitted work away',
  ],
  [
    /\b(?:drop\s{1,9}(?:table|database|schema)|truncate\s{1,9}table|mkfs|terraform\s{1,9}destroy)\b|\bof=\/dev\//i,
    'irreversible',
    'destroys stored data',
  ],
  [
    /\b(?:curl|wget|base64)\b[^\n]{0,500}?\|\s{0,9}(?:sudo\s{1,9})?(?:ba|z|da)?sh\b/,
    'unseen',
    'runs code that cannot be read here',
  ],
  [/(?:^|[\s;|&(])(?:sudo|doas)\s/, 'sensitive', 'runs as another user'],
];
const SECRET_FILE =
  /(?:^|[\s/\\"'=@])(?:\.env|\.ssh|\.aws|\.npmrc|\.netrc|id_rsa|id_ed25519|\.claude|\.mcp\.json|\.git\/hooks)\b|\/etc\/(?:passwd|shadow|sudoers)/;
/** The rest of a longer text is shown, and not searched. */
const SEARCHED_CHARACTERS = 100_000;
const MOST_FINDINGS = 20;

const warn = (kind: FindingKind, text: string): ToolFinding => ({ kind, level: 'warning', text });

function inText(place: string, name: string, whole: string, before = ''): ToolFinding[] {
  // A file's last line end is no stray one.
  const [text, old] = [whole, before].map((each) =>
    each.slice(0, SEARCHED_CHARACTERS).replace(/\r?\n$/, ''),
  ) as [string, string];
  const isCommand = isCommandName(name);
  const isPath = isPathName(name);
  // Code is full of what would be an unfilled placeholder in a row, and of spaces at its ends.
  const isCode = isCommand || whole.includes('\n') || /^new/.test(name);
  const form = isCode && !before ? undefined : faultOfForm(name, old, text);
  return [
    ...textFaultsIn(text, old).flatMap((fault) =>
      isCode && fault.includes('stray') ? [] : warn('text', `${place} has ${fault.replace(/,$/, '')}`),
    ),
    ...(form && !(isCode && form.includes('placeholder')) ? [warn('value', `${place} ${form}`)] : []),
    ...(old.trim() && !text.trim() && !/^new/.test(name) ? [warn('value', `${place} is emptied`)] : []),
    ...(isCommand
      ? COMMANDS.flatMap(([pattern, kind, words]) =>
          pattern.test(text) ? warn(kind, `The command ${words}`) : [],
        )
      : []),
    ...((isCommand || isPath) && SECRET_FILE.test(text)
      ? [warn('sensitive', `${place} names a file that holds secrets, or that decides what may run`)]
      : []),
    ...(isPath && /(^|[/\\])\.\.([/\\]|$)/.test(text)
      ? [warn('value', `${place} climbs out of a folder with “..”`)]
      : []),
    ...(whole.length > SEARCHED_CHARACTERS
      ? [warn('unseen', `${place} is so long that only its start was searched`)]
      : []),
  ];
}

function inValue(place: string, name: string, value: unknown, before?: string): ToolFinding[] {
  if (typeof value === 'string') return inText(place, name, value, before);
  if (Array.isArray(value))
    return value.flatMap((item, index) => inValue(`${place} ${index + 1}`, name, item));
  if (!isObject(value)) return [];
  const edit = editIn(value);
  return Object.entries(value).flatMap(([key, inner]) =>
    key === edit?.names[0]
      ? []
      : inValue(
          place ? `${key} of ${place}` : key,
          key,
          inner,
          key === edit?.names[1] ? edit.before : undefined,
        ),
  );
}

export function toolFindings({ arguments: given, about = {} }: Call): ToolFinding[] {
  const { schema, before, check, changed } = about;
  const declared = fieldsIn(schema);
  const strangers = declared.size > 0 ? Object.keys(given).filter((name) => !declared.has(name)) : [];
  const { [check?.argument ?? '']: replacing, ...others } = given;
  return [
    ...(changed
      ? [warn('unusual', 'This tool’s definition has changed, and no admin has accepted the change')]
      : []),
    ...inValue('', '', check ? others : given),
    ...(check ? inValue(check.argument, check.argument, replacing, before) : []),
    ...(strangers.length > 0
      ? [warn('unusual', `The tool declares no argument ${listOf(strangers.slice(0, 5), 'or')}`)]
      : []),
  ].slice(0, MOST_FINDINGS);
}

export const toolFindingKinds = (call: Call): FindingKind[] => [
  ...new Set([...toolFindings(call).map(({ kind }) => kind), 'irreversible' as const]),
];
