const lists = {
  and: new Intl.ListFormat('en-GB', { type: 'conjunction' }),
  or: new Intl.ListFormat('en-GB', { type: 'disjunction' }),
};

export function listOf(items: readonly string[], joiner: 'and' | 'or'): string {
  return lists[joiner].format(items);
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? singular : plural}`;
}

/** A code such as `changes_requested`, as people would write it. */
export function spaced(code: string): string {
  return code.replace(/[_-]+/g, ' ');
}

export function labelOf(code: string): string {
  return spaced(code).replace(/^./, (letter) => letter.toUpperCase());
}

/** One line of at most `length` characters, never cut inside a character. */
export function excerpt(text: string, length: number): string {
  const characters = [...text.trim().replace(/\s+/g, ' ')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}
