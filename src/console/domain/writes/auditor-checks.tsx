import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeViolation } from '#core/text/violation.ts';
import type { WriteCheck } from '#generated/api.ts';
import { Text } from '#console/ui/text.tsx';

function claimOf(rule: WriteCheck['rule'], isOneOff: boolean): string {
  switch (rule) {
    case 'shape_in_force':
      return `Its template (shape) is ${isOneOff ? 'decided together with this write' : 'approved'}, has not expired, and allows this type of case`;
    case 'steps_match':
      return 'The steps are exactly the template’s';
    case 'parameters_bound':
      return 'Every parameter is bound with its type, and there is no other';
    case 'counts_match':
      return 'The counts equal the template’s and the dry run’s';
  }
}

export function AuditorChecks({
  checks,
  isOneOff,
}: {
  checks: readonly WriteCheck[];
  isOneOff: boolean;
}): ReactNode {
  return (
    <ul className="space-y-1">
      {checks.map(({ rule, violations }) => (
        <li key={rule} className="flex gap-2">
          {violations.length === 0 ? (
            <CircleCheck role="img" aria-label="Holds" className="mt-0.5 size-4 shrink-0 text-ok" />
          ) : (
            <CircleX role="img" aria-label="Fails" className="mt-0.5 size-4 shrink-0 text-bad" />
          )}
          <div>
            {claimOf(rule, isOneOff)}
            {violations.map((violation, index) => (
              <p key={index} className="text-bad">
                <Text>{describeViolation(violation)}</Text>
              </p>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
