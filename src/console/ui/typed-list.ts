/** The items of a list that was typed with commas between. */
export function itemsOf(typed: string): string[] {
  return [...new Set(typed.split(',').flatMap((item) => item.trim() || []))];
}

/** The items of a list that was typed one on each line. */
export function linesOf(typed: string): string[] {
  return typed.split('\n').flatMap((line) => line.trim() || []);
}
