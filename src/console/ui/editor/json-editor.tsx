import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from 'react';
import { flushSync } from 'react-dom';
import { locate } from './locate.ts';
import { completeFrom, monaco } from './monaco.ts';

export interface Mark {
  pointer: string;
  message: string;
  isWarning?: boolean;
}

export interface EditorHandle {
  goTo: (pointer: string) => void;
}

interface JsonEditorProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** By file name, and the one among them that describes this document. */
  schemas: Record<string, object>;
  schema: string;
  marks: Mark[];
  ref?: Ref<EditorHandle>;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 10, bottom: 10 },
  scrollBeyondLastLine: false,
  // Dimmed, as it is by default on Linux, the last line's number is too faint to read.
  renderFinalNewline: 'on',
  fixedOverflowWidgets: true,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  wordBasedSuggestions: 'off',
  quickSuggestions: { strings: true, other: true },
  // Tab leaves the editor, so that the keyboard is never trapped in it.
  tabFocusMode: true,
};

function rangeOf(model: monaco.editor.ITextModel, pointer: string): monaco.Range {
  const { start, end } = locate(model.getValue(), pointer);
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** Monaco, which is large: import this lazily. */
export function JsonEditor({
  label,
  value,
  onChange,
  schemas,
  schema,
  marks,
  ref,
}: JsonEditorProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const isFollowing = useRef(false);
  // Drawn at once: a `value` that lagged behind the next key would be written back over it.
  const report = useEffectEvent((text: string) => isFollowing.current || flushSync(() => onChange(text)));
  const firstValue = useEffectEvent(() => value);

  useEffect(() => {
    if (!frame.current) return;
    const model = monaco.editor.createModel(firstValue(), 'json');
    model.updateOptions({
      tabSize: 2,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    model.onDidChangeContent(() => report(model.getValue()));
    const created = monaco.editor.create(frame.current, { ...OPTIONS, model, ariaLabel: label });
    setEditor(created);
    return () => {
      created.dispose();
      model.dispose();
    };
  }, [label]);

  const model = editor?.getModel();
  useEffect(() => {
    if (model) completeFrom(schemas, schema, model.uri);
  }, [model, schemas, schema]);

  useLayoutEffect(() => {
    if (!editor || !model || model.getValue() === value) return;
    const view = editor.saveViewState();
    isFollowing.current = true;
    // As an edit, so that it can be undone.
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: value }], () => null);
    isFollowing.current = false;
    editor.restoreViewState(view);
  }, [editor, model, value]);

  useEffect(() => {
    if (!model) return;
    const { Warning, Error } = monaco.MarkerSeverity;
    const markers = marks.map(({ pointer, message, isWarning }) => ({
      ...rangeOf(model, pointer).toJSON(),
      message,
      severity: isWarning ? Warning : Error,
    }));
    monaco.editor.setModelMarkers(model, 'checks', markers);
  }, [model, marks]);

  useImperativeHandle(ref, () => ({
    goTo(pointer) {
      if (!editor || !model) return;
      const range = rangeOf(model, pointer);
      editor.setSelection(range);
      editor.revealRangeInCenter(range);
      editor.focus();
    },
  }));

  return <div ref={frame} className="absolute inset-0" />;
}
