import type { ReactNode } from 'react';
import { TextDiff } from '#console/ui/diff.tsx';
import { Text } from '#console/ui/text.tsx';
import { CodeBlock, Value } from '#console/ui/value.tsx';
import { isObject } from '#core/json/json.ts';
import { excerpt, labelOf } from '#core/text/words.ts';
import { editIn, fieldsIn, isCommandName, isPathName, type Call } from '#core/tools/arguments.ts';

const LONGEST_LINE = 120;
const HINT_CHARACTERS = 160;

function Labelled({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: unknown;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="min-w-0 space-y-1">
      <dt className="wrap-anywhere">
        <span className="font-medium">
          <Text>{label}</Text>
        </span>
        {typeof hint === 'string' && (
          <span className="ml-2 text-xs text-muted">
            <Text>{excerpt(hint, HINT_CHARACTERS)}</Text>
          </span>
        )}
      </dt>
      <dd className="min-w-0">{children}</dd>
    </div>
  );
}

function Argument({
  name,
  value,
  schema,
}: {
  name: string;
  value: unknown;
  schema?: Record<string, unknown>;
}): ReactNode {
  if (typeof value === 'string' && value.trim()) {
    if (isCommandName(name) || value.includes('\n') || value.length > LONGEST_LINE)
      return <CodeBlock whole>{value}</CodeBlock>;
    if (isPathName(name))
      return (
        <code className="font-mono text-xs wrap-anywhere whitespace-pre-wrap">
          <Text>{value}</Text>
        </code>
      );
  }
  if (isObject(value) && editIn(value)) return <Fields given={value} schema={schema} />;
  if (!Array.isArray(value) || !value.some((item) => isObject(item) && editIn(item)))
    return <Value value={value} />;
  return (
    <ol className="space-y-3 border-l pl-3">
      {value.map((item: unknown, index) => (
        <li key={index}>
          <Argument name={name} value={item} schema={isObject(schema?.items) ? schema.items : undefined} />
        </li>
      ))}
    </ol>
  );
}

interface FieldsProps {
  given: Record<string, unknown>;
  schema?: unknown;
  /** The argument that takes the place of a text, and that text as it was read. */
  replaces?: { name: string; before: string };
}

/** In the schema's order. Each argument is drawn, whether the schema knows it or not. */
function Fields({ given, schema, replaces }: FieldsProps): ReactNode {
  const [declared, edit] = [fieldsIn(schema), editIn(given)];
  const names = [...new Set([...declared.keys(), ...Object.keys(given)])].filter(
    (name) => Object.hasOwn(given, name) && name !== edit?.names[0],
  );
  if (names.length === 0) return <p className="text-muted">It has no arguments.</p>;
  return (
    <dl className="space-y-3">
      {names.map((name) => {
        const [value, field] = [given[name], declared.get(name)];
        const label = labelOf(name) || '(no name)';
        if (name === edit?.names[1])
          return (
            <Labelled key={name} label="Edit" hint={edit.names.join(' → ')}>
              {edit.before === edit.after ? (
                <CodeBlock whole>{edit.after}</CodeBlock>
              ) : (
                <TextDiff isExcerpt before={edit.before} after={edit.after} />
              )}
            </Labelled>
          );
        if (name === replaces?.name && typeof value === 'string' && value !== replaces.before)
          return (
            <Labelled
              key={name}
              label={label}
              hint="Against what was there when the call was made. A later change would be overwritten."
            >
              <TextDiff before={replaces.before} after={value} />
              <details className="mt-2">
                <summary className="more">The whole new text</summary>
                <CodeBlock whole>{value}</CodeBlock>
              </details>
            </Labelled>
          );
        return (
          <Labelled key={name} label={label} hint={field?.description}>
            <Argument name={name} value={value} schema={field} />
          </Labelled>
        );
      })}
    </dl>
  );
}

export function ToolArguments({
  call: { arguments: given, about: { schema, check, before } = {} },
}: {
  call: Call;
}): ReactNode {
  return (
    <Fields
      given={given}
      schema={schema}
      replaces={check && before !== undefined ? { name: check.argument, before } : undefined}
    />
  );
}
