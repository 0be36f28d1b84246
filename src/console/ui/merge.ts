import { diff3Merge } from 'node-diff3';

/** Lines that both sides changed, in different ways. */
export type Clash = Record<'base' | 'mine' | 'theirs', string[]>;

/** A text in order: runs of lines that are settled, and clashes between them. */
export type Merge = (string[] | Clash)[];

export const isClash = (part: Merge[number]): part is Clash => !Array.isArray(part);

/** diff3 takes edits of neighbouring lines for a clash. Where no line was added or removed, each can be told apart. */
function lineByLine(clash: Clash): Merge[number] {
  const { base, mine, theirs } = clash;
  if (mine.length !== base.length || theirs.length !== base.length) return clash;
  const isApart = base.every((line, at) => mine[at] === line || [line, mine[at]].includes(theirs[at]));
  return isApart ? mine.map((line, at) => (line === base[at] ? (theirs[at] ?? line) : line)) : clash;
}

/** Carries two people's changes to one text into a third. */
export function mergeTexts({ base, mine, theirs }: Record<keyof Clash, string>): Merge {
  return diff3Merge(mine.split('\n'), base.split('\n'), theirs.split('\n')).map(({ ok = [], conflict }) =>
    conflict ? lineByLine({ base: conflict.o, mine: conflict.a, theirs: conflict.b }) : ok,
  );
}

/** The merged text, with what `choose` gives in the place of each clash. */
export function textOfMerge(merge: Merge, choose: (clash: Clash) => string[] = ({ mine }) => mine): string {
  return merge.flatMap((part) => (isClash(part) ? choose(part) : part)).join('\n');
}

/** The text of each of several merges. */
export function textsOf<Name extends string>(
  merges: Record<Name, Merge>,
  choose?: (clash: Clash) => string[],
): Record<Name, string> {
  const texts = Object.entries<Merge>(merges).map(([name, merge]) => [name, textOfMerge(merge, choose)]);
  return Object.fromEntries(texts) as Record<Name, string>;
}

export function hasClash(merges: Record<string, Merge>): boolean {
  return Object.values(merges).flat().some(isClash);
}
