import * as icons from 'lucide-react';
import { GateReview } from '#console/domain/gates/gate-review.tsx';
import { GateSequel } from '#console/domain/gates/gate-sequel.tsx';
import { BatchSequel, WriteSequel } from '#console/domain/writes/sequel.tsx';
import { lazyPanel } from '#console/ui/lazy-component.tsx';
import type { InboxKind } from '#generated/api.ts';
import type { ItemView } from './item-view.ts';
import { NoticeReview } from './notice-review.tsx';
import { QuestionReview } from './question-review.tsx';

const Batch = lazyPanel(() => import('#console/domain/writes/batch-review.tsx'), 'BatchReview');
const Entry = lazyPanel(() => import('#console/domain/control/entry-review.tsx'), 'EntryReview');
const Erasure = lazyPanel(() => import('#console/domain/control/erasure-review.tsx'), 'ErasureReview');
const Exception = lazyPanel(() => import('#console/domain/control/exception-review.tsx'), 'ExceptionReview');
const Handover = lazyPanel(() => import('#console/domain/handovers/handover-review.tsx'), 'HandoverReview');
const Proposal = lazyPanel(() => import('#console/domain/knowledge/proposal-review.tsx'), 'ProposalReview');
const Request = lazyPanel(() => import('#console/domain/requests/request-review.tsx'), 'RequestReview');
const Version = lazyPanel(() => import('#console/domain/studio/version-review.tsx'), 'VersionReview');
const Write = lazyPanel(() => import('#console/domain/writes/write-review.tsx'), 'WriteReview');

/** The compiler asks for a view of each kind of item in the contract. */
const VIEWS: Record<InboxKind, ItemView> = {
  gate: { label: 'Gate', icon: icons.Stamp, Detail: GateReview, Sequel: GateSequel },
  batch: { label: 'Batch', icon: icons.Layers, Detail: Batch, Sequel: BatchSequel },
  write: { label: 'Unknown outcome', icon: icons.CircleHelp, Detail: Write, Sequel: WriteSequel },
  question: { label: 'Question', icon: icons.MessageCircleQuestionMark, Detail: QuestionReview },
  notice: { label: 'Notice', icon: icons.BellRing, Detail: NoticeReview },
  request: { label: 'From a customer', icon: icons.Mail, Detail: Request },
  handover: { label: 'Handover', icon: icons.Forward, Detail: Handover },
  exception: { label: 'Exception', icon: icons.ShieldOff, Detail: Exception },
  erasure: { label: 'Erasure', icon: icons.Eraser, Detail: Erasure },
  register_review: { label: 'Overdue review', icon: icons.ClipboardCheck, Detail: Entry },
  knowledge: { label: 'Knowledge', icon: icons.BookOpen, Detail: Proposal },
  version: { label: 'Studio version', icon: icons.FlaskConical, Detail: Version },
};

/** Undefined for a kind that only a newer server knows. */
export const viewOf = (kind: InboxKind): ItemView | undefined => VIEWS[kind];
