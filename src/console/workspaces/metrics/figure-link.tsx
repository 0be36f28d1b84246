import { Link } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import { searchFor, type Opening } from './use-filters.ts';

type FigureLinkProps = Opening & Pick<ComponentProps<'a'>, 'className' | 'style' | 'children' | 'aria-label'>;

export function FigureLink({ figure, within, agent, ...anchor }: FigureLinkProps): ReactNode {
  return (
    <Link
      from="/metrics"
      search={(search) => ({ ...search, ...searchFor({ figure, within, agent }) })}
      {...anchor}
    />
  );
}

export function Swatch({ colour }: { colour: string | undefined }): ReactNode {
  return colour && <span aria-hidden className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />;
}
