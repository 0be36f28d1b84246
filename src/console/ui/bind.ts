interface Bound<Value> {
  name: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Ties fields to the parts of one draft: `<TextField {...bind('name')} />`. */
export function binderOf<Draft extends object>(
  draft: Draft,
  setDraft: (draft: Draft) => void,
): <Name extends keyof Draft & string>(name: Name) => Bound<Draft[Name]> {
  return (name) => ({ name, value: draft[name], onChange: (value) => setDraft({ ...draft, [name]: value }) });
}
