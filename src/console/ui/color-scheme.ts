export type ColorScheme = 'system' | 'light' | 'dark';

const KEY = 'countersign.theme';

export function chosenScheme(): ColorScheme {
  return (localStorage.getItem(KEY) ?? 'system') as ColorScheme;
}

export function applyScheme(scheme: ColorScheme): void {
  localStorage.setItem(KEY, scheme);
  document.documentElement.dataset.theme = scheme;
}
