import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { gateLook } from '#console/domain/gates/looks.ts';
import { Status } from '#console/ui/badge.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import type { CaseProps } from '../case-props.ts';

export function GatesPanel({ theCase: { id } }: CaseProps): ReactNode {
  const { data } = api.useQuery('get', '/gates', { params: { query: { case_id: id, limit: 20 } } });
  if (!data?.items.length) return null;
  return (
    <Section minor title="Gates">
      <ul className="-mx-2">
        {data.items.map((gate) => (
          <li key={gate.id}>
            <Link
              to="/gates/$id"
              params={{ id: gate.id }}
              className="block rounded-md px-2 py-1.5 hover:bg-hover"
            >
              <span className="block truncate">
                <Text>{gate.title}</Text>
              </span>
              <span className="flex justify-between text-xs text-muted">
                <Status {...gateLook(gate)} /> {gate.id}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {data.next && (
        <Link to="/gates" search={{ q: id }} className="link">
          All gates of this case
        </Link>
      )}
    </Section>
  );
}
