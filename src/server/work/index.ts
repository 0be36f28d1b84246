// What is being done: cases, with their messages, papers, stages and handovers, and the Inbox of what they wait for.
import type { Feature } from '#server/platform/feature.ts';
import { feature as cases } from './cases/feature.ts';
import { feature as handles } from './handles/feature.ts';
import { feature as handovers } from './handovers/feature.ts';
import { feature as inbox } from './inbox/feature.ts';
import { feature as journeys } from './journeys/feature.ts';
import { feature as messages } from './messages/feature.ts';
import { feature as papers } from './papers/feature.ts';

export const work: Feature[] = [cases, inbox, messages, handles, papers, journeys, handovers];

export { isOnCase, notOnCase, ownCases, requireOnCase } from './cases/access.ts';
export { actOnCase } from './cases/act-on-case.ts';
export { everyCard, findCardContent, recordOnCase, type CaseEntry } from './cases/cards.ts';
export { refuseMissingContents } from './cases/erased.ts';
export { openCase } from './cases/open-case.ts';
export { caseLinksOf, everyCase, findCase, findWorkableCase, selectCase } from './cases/queries.ts';
export type { CaseRow } from './cases/tables.ts';
export {
  describeHandles,
  dropHandles,
  handlesFromPeople,
  maskIdentifiers,
  moveHandles,
  valuesOfHandles,
} from './handles/mask.ts';
export { inheritsReads } from './handovers/inherited-reads.ts';
export { handoversOfCase, readHandover } from './handovers/queries.ts';
export {
  addToInbox,
  decisionAmong,
  excuseFromItem,
  updateInboxItem,
  type InboxDecider,
} from './inbox/items.ts';
export { HEADLINES, notify, settleNotices } from './inbox/notices.ts';
export { readInboxItem } from './inbox/queries.ts';
export { sendToTeams, turnsOf, takeTeamTurn } from './inbox/turns.ts';
export { manifestOfCase, typeOfCase } from './journeys/manifest-of-case.ts';
export { caseTypeOf, manifestsInForce, manifestsOf, putManifest } from './journeys/manifests.ts';
export {
  everyModule,
  moduleForRequest,
  moduleOrFirst,
  manifestForNewCase,
  addModule,
  setRetired,
} from './journeys/modules.ts';
export { inputsOfStage, stageContractOf } from './journeys/stage-inputs.ts';
export { questionStates, readQuestion, requireUnsettled, settleQuestion } from './messages/questions.ts';
export {
  contentOf,
  hashOfStoredPaper,
  keepStaged,
  requireWhole,
  stage,
  withBytes,
  type Staged,
} from './papers/contents.ts';
export { readFile } from './papers/file-type.task.ts';
export { asDownload, streamOf } from './papers/open-paper.ts';
export { preparePaper, type PreparedPaper } from './papers/prepare-paper.ts';
export { documentOf, latestPapers } from './papers/queries.ts';
export { storePaper, storePrepared } from './papers/store-paper.ts';
