import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { type ActionError, settle } from "@/components/api";
import { once } from "@/components/idempotency";
import { toast } from "@/components/ui/toast";
import type { ConversationDetail } from "@/lib/features/conversations/views";
import { sendMessageAction } from "@/lib/server/actions/chat";
import type { ChatSetting } from "./chat-setting";
import { joined, type Message, moveUnsent, type UnsentStore, unsentStore } from "./composer/unsent";
import { conversationKey, refreshConversations } from "./queries";

export interface Destination {
  workflowId: string;
  conversationId: string | null;
  /** Names the unsent message of a conversation, or of one that has yet to begin. */
  placeOf: (conversationId: string | null) => string;
  onStarted: (conversationId: string) => void;
}

interface Sending {
  unsent: UnsentStore;
  /** A message that the server does not take goes back into the composer. */
  send: (message: Message) => Promise<void>;
}

export function useSending(setting: ChatSetting, destination: Destination): Sending {
  const { workflowId, conversationId, placeOf, onStarted } = destination;
  const queryClient = useQueryClient();
  const unsent = unsentStore(setting.userId, placeOf(conversationId));
  const onShow = useRef<UnsentStore | null>(null);
  useEffect(() => {
    onShow.current = unsent;
    return () => void (onShow.current = null);
  }, [unsent]);

  async function send(message: Message): Promise<void> {
    if (unsent.getState().outgoing) return;
    unsent.setState({ outgoing: message, failure: null });
    const shown = queryClient.getQueryData<ConversationDetail>(conversationKey(conversationId));
    // A double tap finds the composer empty, so a message that follows at once is meant.
    const result = await settle(
      once("message", setting.send ?? sendMessageAction, { doubleTapMs: 0 })(workflowId, {
        ...(conversationId && { conversation_id: conversationId }),
        message: message.text,
        attachments: message.files.map(({ id }) => id),
      }),
    );
    if (result.ok) {
      const { id, turns } = result.value;
      if (shown && shown.turns.at(-1)?.execution_id === turns.at(-1)?.execution_id)
        toast.success("That message had already arrived, so it was not sent a second time.");
      await queryClient.cancelQueries({ queryKey: conversationKey(id) });
      queryClient.setQueryData(conversationKey(id), result.value);
      unsent.setState({ outgoing: null });
      if (!conversationId) moveUnsent(setting.userId, placeOf(null), placeOf(id));
      if (!conversationId && onShow.current === unsent) onStarted(id);
    } else {
      const failure = { ...result.error, message: inWords(result.error) };
      unsent.setState((state) => ({ ...joined(message, state), outgoing: null, failure }));
    }
    void refreshConversations(queryClient);
  }

  return { unsent, send };
}

function inWords({ message, problems = [] }: ActionError): string {
  const details = problems.map((problem) => problem.message);
  return [message, ...details.filter((detail) => !message.includes(detail))].join(" ");
}
