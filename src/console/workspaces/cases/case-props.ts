import type { Case } from '#generated/api.ts';

export interface CaseProps {
  theCase: Case;
}
