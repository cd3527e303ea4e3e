import { MessagesSquare, SquarePen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SendAction } from "@/components/chat/chat-setting";
import { Conversation } from "@/components/chat/conversation";
import { useConversation } from "@/components/chat/queries";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { sendMessageAction } from "@/lib/server/actions/chat";
import { useEditor } from "../editor-context";
import { pinsToSend } from "../pins/use-pinned";
import { draftRefusal } from "../state/draft-refusal";
import { useTestRun } from "./use-test-run";

export function TestChat({ isChosen }: { isChosen: boolean }): ReactNode {
  const session = useEditor();
  const { autosave, store, workflowId, projectId, userId, fileBytes } = session;
  const [conversationId, setConversationId] = useState<string | null>(null);
  const { data: conversation } = useConversation(conversationId);
  useTestRun(conversation?.turns.at(-1)?.execution_id ?? null, isChosen);

  const send: SendAction = async (key, id, request) => {
    const error = await draftRefusal(store, autosave);
    if (error) return { ok: false, error };
    const pinned_outputs = pinsToSend(session, "chat");
    return sendMessageAction(key, id, { ...request, draft: true, pinned_outputs });
  };

  return (
    <>
      {conversationId && (
        <Button
          variant="ghost"
          size="sm"
          className="absolute top-1 right-40"
          onClick={() => setConversationId(null)}
        >
          <SquarePen />
          New conversation
        </Button>
      )}
      <Conversation
        setting={{ projectId, userId, fileBytes, canBuild: true, send }}
        workflowId={workflowId}
        conversationId={conversationId}
        placeOf={() => `draft:${workflowId}`}
        onStarted={setConversationId}
        placeholder="Message the draft"
        welcome={() => (
          <EmptyState
            icon={MessagesSquare}
            title="Chat with the draft"
            description="Each message runs it as it stands. Its calls to models and services are real."
            className="m-auto py-0"
          />
        )}
      />
    </>
  );
}
