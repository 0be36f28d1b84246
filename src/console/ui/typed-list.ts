/** The items of a list that was typed with commas between. */
export function itemsOf(typed: string): string[] {
  return [...new Set(typed.split(',').flatMap((item) => item.trim() || []))];
}
