import type {
  Card,
  Case,
  MessageEnvelopeQuestion,
  NewCase,
  NewMessage,
  operations,
  Question,
} from '#generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

type Filter<Id extends keyof operations> = operations[Id]['parameters']['query'];
type Page<Item> = { items: Item[]; next: string | null };

export interface CaseCalls {
  openCase(wanted: NewCase): Promise<Case>;
  getCase(caseId: string): Promise<Case>;
  listCases(filter?: Filter<'listCases'>): Promise<Page<Case>>;
  listCards(caseId: string, filter?: Filter<'listCards'>): Promise<Page<Card>>;
  /** After a `case_paused` refusal: waits until the case is no longer paused. */
  waitForResume(caseId: string, options?: WaitOptions): Promise<Case>;
  post(caseId: string, message: NewMessage): Promise<Card>;
  /** Puts a question in the engineers' Inbox, and gives its id. */
  ask(caseId: string, question: MessageEnvelopeQuestion): Promise<string>;
  /** The question's `answer` is null if it expired or its case ended. */
  waitForAnswer(questionId: string, options?: WaitOptions): Promise<Question>;
}

export function caseCalls(link: Link): CaseCalls {
  const post: CaseCalls['post'] = (id, body) =>
    bodyOf(link.POST('/cases/{id}/messages', { params: { path: { id } }, body }));
  return {
    post,
    openCase: (body) => bodyOf(link.POST('/cases', { body })),
    getCase: (id) => bodyOf(link.GET('/cases/{id}', { params: { path: { id } } })),
    listCases: (query) => bodyOf(link.GET('/cases', { params: { query } })),
    listCards: (id, query) => bodyOf(link.GET('/cases/{id}/cards', { params: { path: { id }, query } })),
    waitForResume: (id, options) =>
      waitFor(
        (wait) => link.GET('/cases/{id}', { params: { path: { id }, query: { wait } } }),
        ({ state }) => state === 'paused',
        options,
      ),
    async ask(id, payload) {
      const card = await post(id, { kind: 'question', payload });
      return (card as { question_id: string }).question_id;
    },
    waitForAnswer: (id, options) =>
      waitFor(
        (wait) => link.GET('/questions/{id}', { params: { path: { id }, query: { wait } } }),
        ({ state }) => state === 'open',
        options,
      ),
  };
}
