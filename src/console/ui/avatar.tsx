import { clsx } from 'clsx';
import { BadgeCheck, Bot, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Actor } from '#generated/api.ts';

const ICONS = { agent: Bot, verifier: BadgeCheck, system: Stamp };

/** People are round with initials, and machines square with an icon. */
export function Avatar({
  actor,
  large,
}: {
  actor: Pick<Actor, 'name' | 'kind'>;
  large?: boolean;
}): ReactNode {
  const Icon = actor.kind === 'person' ? undefined : ICONS[actor.kind];
  const initials = actor.name
    .split(/\s+/)
    .slice(0, 2)
    .map((word) => [...word][0])
    .join('');
  return (
    <span
      aria-hidden
      data-initials={Icon ? undefined : initials}
      className={clsx(
        'inline-flex shrink-0 items-center justify-center font-semibold uppercase before:content-[attr(data-initials)]',
        large ? 'size-7 text-[11px]' : 'size-5 text-[9px]',
        Icon ? 'rounded-md border bg-sunken text-muted' : 'rounded-full bg-accent-soft text-accent',
      )}
    >
      {Icon && <Icon className={large ? 'size-4' : 'size-3'} />}
    </span>
  );
}

export function ActorName({ actor, absent = 'Nobody' }: { actor: Actor | null; absent?: string }): ReactNode {
  if (!actor) return <span className="text-muted">{absent}</span>;
  return (
    <span className="inline-flex max-w-full items-center gap-1.5 align-top">
      <Avatar actor={actor} />
      <span className="truncate">{actor.name}</span>
    </span>
  );
}
