import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isObject } from '#core/json/json.ts';
import { labelOf } from '#core/text/words.ts';
import type { Paper } from '#generated/api.ts';
import { Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { RawJson } from '#console/ui/value.tsx';
import { CHAPTERS, type Chapter } from './chapters.tsx';
import { Details, isLeaf, Part, type Fields } from './part.tsx';
import { LOAD_SCHEMA } from '#generated/contract-loaders.ts';
import { inSchemaOrder } from './schema-order.ts';

const LONGEST_FACT = 80;

/** Short values come first, as facts. Everything else is a chapter. */
function Chapters({ fields, paper }: { fields: Fields; paper: Paper }): ReactNode {
  const known = new Map<string, Chapter>(Object.entries(CHAPTERS[paper.contract ?? ''] ?? {}));
  const entries = Object.entries(fields).filter(([name, value]) => name !== 'title' || value !== paper.title);
  const isFact = ([name, value]: [string, unknown]): boolean =>
    !known.has(name) && isLeaf(value) && !(typeof value === 'string' && value.length > LONGEST_FACT);
  return (
    <>
      <Details fields={Object.fromEntries(entries.filter(isFact))} />
      {entries
        .filter((entry) => !isFact(entry))
        .map(([name, value]) => (
          <Section key={name} title={<Text>{known.get(name)?.heading ?? labelOf(name)}</Text>}>
            {known.get(name)?.draw?.(value as never) ?? <Part name={name} value={value} />}
          </Section>
        ))}
    </>
  );
}

export function DocumentView({ paper, document }: { paper: Paper; document: unknown }): ReactNode {
  const schema = useQuery({
    queryKey: ['contract', paper.contract],
    queryFn: async () => (await LOAD_SCHEMA[paper.contract ?? '']?.())?.default ?? {},
    staleTime: Infinity,
  });
  return (
    <Loaded query={schema}>
      {(loaded) => (
        <article className="flex flex-col gap-7 text-base">
          <h2 className="-mb-3 text-xl font-semibold tracking-tight wrap-anywhere">
            <Text>{paper.title}</Text>
          </h2>
          {isObject(document) ? (
            <Chapters fields={inSchemaOrder(document, loaded) as Fields} paper={paper} />
          ) : (
            <Part value={document} />
          )}
          <div className="text-sm">
            <RawJson value={document} />
          </div>
        </article>
      )}
    </Loaded>
  );
}
