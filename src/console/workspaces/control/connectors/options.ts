// What a plug-in's kind asks for, between its JSON Schema and the form's text.
import { fieldsIn } from '#core/tools/arguments.ts';

export const textOfOption = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

export const typedOptions = (options: Record<string, unknown> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, textOfOption(value)]));

function valueOf(field: Record<string, unknown>, text: string): unknown {
  if (Array.isArray(field.enum))
    return (field.enum as unknown[]).find((value) => textOfOption(value) === text);
  try {
    return field.type === 'string' ? text : JSON.parse(text);
  } catch {
    // The server says which type it wants.
    return text;
  }
}

export const optionsOf = (schema: object, typed: Record<string, string>): Record<string, unknown> =>
  Object.fromEntries(
    [...fieldsIn(schema)].flatMap(([name, field]) => {
      const text = typed[name]?.trim();
      return text ? [[name, valueOf(field, text)]] : [];
    }),
  );
