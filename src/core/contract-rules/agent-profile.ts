import type { AgentProfile, Violation } from '#generated/api.ts';
import { duplicates } from './shared/rule-checks.ts';

export function check({ skills }: AgentProfile): Violation[] {
  return duplicates(
    skills.map(({ key }) => key),
    (index) => `/skills/${index}/key`,
  );
}
