import type { CardView, CardViews } from '../cards/card-view.ts';
import { caseCards } from '../cards/case.card.tsx';
import { claimCards } from '../cards/claim.card.tsx';
import { customerCards } from '../cards/customer.card.tsx';
import { gateCards } from '../cards/gate.card.tsx';
import { journeyCards } from '../cards/journey.card.tsx';
import { messageCards } from '../cards/message.card.tsx';
import { paperCards } from '../cards/paper.card.tsx';
import { questionCards } from '../cards/question.card.tsx';
import { writeCards } from '../cards/write.card.tsx';

/** The compiler asks for a view of each kind of card in the contract. */
const VIEWS: Required<CardViews> = {
  ...caseCards,
  ...claimCards,
  ...customerCards,
  ...gateCards,
  ...journeyCards,
  ...messageCards,
  ...paperCards,
  ...questionCards,
  ...writeCards,
};

export const CARD_VIEWS = new Map(Object.entries(VIEWS) as [string, CardView][]);
