import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { canonicalJson } from '#core/json/hash.ts';
import { Text } from './text.tsx';
import { Value } from './value.tsx';

type Fields = Record<string, unknown> | null;

const CELL = 'border-t px-3 py-1.5 align-top';

function Side({ fields, name, tint }: { fields: Fields; name: string; tint: string | false }): ReactNode {
  const isPresent = fields !== null && Object.hasOwn(fields, name);
  return (
    <td className={clsx(CELL, 'border-l', isPresent && tint)}>
      {isPresent ? <Value value={fields[name]} /> : <span className="text-muted italic">absent</span>}
    </td>
  );
}

/** One record before and after a change, field by field. `null` is a record that does not exist on that side. */
export function ChangeTable({
  caption,
  before,
  after,
}: {
  caption: ReactNode;
  before: Fields;
  after: Fields;
}): ReactNode {
  const names = [...new Set([...Object.keys(before ?? {}), ...Object.keys(after ?? {})])];
  const shown = (fields: Fields, name: string): string =>
    fields && Object.hasOwn(fields, name) ? canonicalJson(fields[name]) : '';
  return (
    <div className="relative box overflow-hidden text-sm">
      <table className="w-full table-fixed text-left">
        <caption className="border-b bg-sunken px-3 py-2 text-left font-medium">{caption}</caption>
        <thead>
          <tr className="text-xs text-muted *:px-3 *:py-1.5 *:font-medium">
            <th scope="col" className="w-[28%]">
              Field
            </th>
            <th scope="col" className="border-l">
              Before
            </th>
            <th scope="col" className="border-l">
              After
            </th>
          </tr>
        </thead>
        <tbody>
          {names.map((name) => {
            const differs = shown(before, name) !== shown(after, name);
            return (
              <tr key={name} className={clsx(!differs && 'text-muted')}>
                <th
                  scope="row"
                  className={clsx(
                    CELL,
                    'font-mono text-xs/5 wrap-anywhere',
                    differs ? 'font-semibold' : 'font-normal',
                  )}
                >
                  <Text>{name}</Text>
                  {differs && <span className="sr-only"> (changes)</span>}
                </th>
                <Side fields={before} name={name} tint={differs && 'bg-bad-soft'} />
                <Side fields={after} name={name} tint={differs && 'bg-ok-soft font-medium'} />
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
