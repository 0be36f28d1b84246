import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';

export { monaco };

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
};

/** Completes the model at `uri` from one of the schemas. Errors are the caller's to give, since it knows more of them. */
export function completeFrom(schemas: Record<string, object>, name: string, uri: monaco.Uri): void {
  jsonDefaults.setDiagnosticsOptions({
    validate: true,
    enableSchemaRequest: false,
    schemaValidation: 'ignore',
    schemas: Object.entries(schemas).map(([file, schema]) => ({
      uri: `file:///contracts/${file}`,
      schema,
      fileMatch: file === name ? [uri.toString()] : [],
    })),
  });
}

/** Monaco takes only hex colours, so each token is resolved as the page now shows it. */
function hexOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--color-${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels
    .slice(0, 3)
    .map((channel) => Number(channel).toString(16).padStart(2, '0'))
    .join('')}`;
}

function matchPage(): void {
  const [surface, muted, ink, ok, warn] = [
    hexOf('surface'),
    hexOf('muted'),
    hexOf('ink'),
    hexOf('ok'),
    hexOf('warn'),
  ];
  monaco.editor.defineTheme('page', {
    base: surface < ink ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: 'string.key.json', foreground: hexOf('accent') },
      { token: 'string.value.json', foreground: ink },
      { token: 'number', foreground: ok },
      { token: 'keyword.json', foreground: warn },
      { token: 'delimiter', foreground: muted },
    ],
    colors: {
      'editor.background': surface,
      'editor.lineHighlightBackground': hexOf('sunken'),
      'editorLineNumber.foreground': muted,
      'editorLineNumber.activeForeground': ink,
      'editorError.foreground': hexOf('bad'),
      'editorWarning.foreground': warn,
    },
  });
  monaco.editor.setTheme('page');
}

matchPage();
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', matchPage);
new MutationObserver(matchPage).observe(document.documentElement, { attributeFilter: ['data-theme'] });
void document.fonts.load('12px "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());
