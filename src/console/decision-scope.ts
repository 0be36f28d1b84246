import { createContext } from 'react';

/** What a `DecisionGuard` tells the buttons and commands inside it. `ui` and `api` both read it, so it is in neither. */
export interface DecisionScope {
  /** No button here acts, and no command is sent. */
  isInert: boolean;
  /** Why, unless it is only the first second. */
  inertReason?: string;
  /** Why it cannot be approved, although it can still be refused. */
  cannotApprove?: string;
  /** The item no longer waits, and these controls are left only for what was typed or refused. */
  isSettled: boolean;
  onSent: () => void;
  onAnswered: (refusal?: Error) => void;
  /** Starts the inert second again. */
  pause: () => void;
}

export const DecisionScopeContext = createContext<DecisionScope | undefined>(undefined);
