import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Badge } from '#console/ui/badge.tsx';
import { Hash } from '#console/ui/hash.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { countOf } from '#core/text/words.ts';
import type { Permission, PolicyInForce, PolicyRule } from '#generated/api.ts';
import { EFFECTS } from './effects.ts';

const STRICTEST_FIRST = Object.keys(EFFECTS);

function Rule({
  rule: { id, effect, reason, when, approvals = 1, passkey, teams, risk },
  decides,
}: {
  rule: PolicyRule;
  decides: boolean;
}): ReactNode {
  const terms = [
    id,
    effect === 'gate' && countOf(Math.max(approvals, teams?.length ?? 1), 'approval'),
    teams && `by ${teams.join(', then ')}`,
    passkey && 'signed with a passkey',
    risk && `${risk} risk`,
  ].filter(Boolean);
  return (
    <li
      aria-current={decides}
      className={clsx(
        'grid grid-cols-[4.25rem_minmax(0,1fr)] gap-x-3 px-4 py-3',
        decides && 'bg-accent-soft',
      )}
    >
      <div>
        <Badge {...EFFECTS[effect]} />
      </div>
      <div className="space-y-0.5 wrap-anywhere">
        <p className="flex justify-between gap-3 font-medium">
          <span>
            <Text>{reason}</Text>
          </span>
          {decides && <span className="text-xs/5 whitespace-nowrap text-accent">Strictest match</span>}
        </p>
        <p>
          <span className="text-muted">When </span>
          <code className="font-mono text-xs">
            <Text>{when}</Text>
          </code>
        </p>
        <p className="text-xs text-muted">{terms.join(' · ')}</p>
      </div>
    </li>
  );
}

export function PolicyCard({
  inForce: { policy, hash, since, by },
  deciding,
}: {
  inForce: PolicyInForce;
  deciding: Permission['rule'];
}): ReactNode {
  const rules = policy.rules.toSorted(
    (a, b) => STRICTEST_FIRST.indexOf(a.effect) - STRICTEST_FIRST.indexOf(b.effect),
  );
  return (
    <section aria-label={`Policy ${policy.name}`} className="box overflow-hidden">
      <div className="border-b bg-sunken px-4 py-3">
        <div className="flex flex-wrap items-baseline gap-x-3">
          <h3 className="mr-auto text-base font-semibold">{policy.name}</h3>
          <span className="text-xs text-muted">
            {since ? (
              <>
                Put in force by {by.name}, <Time at={since} />
              </>
            ) : (
              'Built in'
            )}
          </span>
          <Hash value={hash} />
        </div>
        {policy.description && (
          <p className="text-muted">
            <Text>{policy.description}</Text>
          </p>
        )}
      </div>
      <ul className="divide-y">
        {rules.map((rule) => (
          <Rule
            key={rule.id}
            rule={rule}
            decides={deciding?.policy === policy.name && deciding.id === rule.id}
          />
        ))}
      </ul>
    </section>
  );
}
