import { useEffect } from 'react';
import type { ClientRequest } from '#generated/api.ts';
import { useMe } from '#console/api/me.ts';
import { newIdempotencyKey, useCommand, type Command } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { useAttachments, type Attachments } from './use-attachments.ts';

/** A message that has left, and is not known to have arrived. */
interface Outgoing {
  body: { text: string; attachment_ids: string[]; origin_key: string };
  /** The length of the conversation at that time. */
  after: number;
}

export interface Message {
  text: string;
  setText: (text: string) => void;
  attachments: Attachments;
  /** Something is typed, attached or on its way up, and would be lost with the form. */
  isBegun: boolean;
  command: Command<'/client/requests/{id}/messages'>;
  send: (words: string, questionId?: string) => Promise<void>;
  discard: () => void;
}

/** A message from its first letter until it has arrived, once, whatever becomes of the reply or the page. */
export function useMessage({ id, conversation }: ClientRequest, draft: string): Message {
  const me = useMe();
  const command = useCommand('/client/requests/{id}/messages');
  const [text, setText, discardText, latestText] = useDraft(draft, '');
  const [outgoing, setOutgoing, discardOutgoing, latestOutgoing] = useDraft<Outgoing | null>(
    `${draft}.sent`,
    null,
  );
  const attachments = useAttachments(draft);

  function arrived(): void {
    const body = latestOutgoing()?.body;
    if (!body) return;
    if (latestText() === body.text) discardText();
    attachments.remove(...body.attachment_ids);
    discardOutgoing();
    command.reset();
  }

  const isInConversation =
    outgoing !== null &&
    conversation
      .slice(outgoing.after)
      .some((entry) => entry.by === me.name && entry.text === outgoing.body.text.trim());
  useEffect(() => {
    if (isInConversation) arrived();
  });

  async function send(words: string, question_id?: string): Promise<void> {
    const origin_key = outgoing?.body.origin_key ?? newIdempotencyKey();
    const body = { text: words, attachment_ids: attachments.files.map((file) => file.id), origin_key };
    setOutgoing({ body, after: conversation.length });
    const sent = await command.run({ params: { path: { id } }, body: { ...body, question_id } });
    if (sent && latestOutgoing()?.body.origin_key === origin_key) arrived();
  }

  function discard(): void {
    discardText();
    discardOutgoing();
    attachments.discard();
  }

  const isBegun =
    !isInConversation && (text !== '' || attachments.files.length > 0 || Boolean(attachments.uploading));
  return { text, setText, attachments, isBegun, command, send, discard };
}
