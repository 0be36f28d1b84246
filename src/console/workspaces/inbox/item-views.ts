import type { InboxKind } from '#generated/api.ts';
import { controlItems } from './items/control.item.tsx';
import { gateItems } from './items/gate.item.tsx';
import { handoverItems } from './items/handover.item.tsx';
import type { ItemView, ItemViews } from './items/item-view.ts';
import { knowledgeItems } from './items/knowledge.item.tsx';
import { noticeItems } from './items/notice.item.tsx';
import { questionItems } from './items/question.item.tsx';
import { requestItems } from './items/request.item.tsx';
import { versionItems } from './items/version.item.tsx';
import { writeItems } from './items/write.item.tsx';

/** The compiler asks for a view of each kind of item in the contract. */
const VIEWS: Required<ItemViews> = {
  ...controlItems,
  ...gateItems,
  ...handoverItems,
  ...knowledgeItems,
  ...noticeItems,
  ...questionItems,
  ...requestItems,
  ...versionItems,
  ...writeItems,
};

/** Undefined for a kind that only a newer server knows. */
export function viewOf(kind: InboxKind): ItemView | undefined {
  return VIEWS[kind];
}
