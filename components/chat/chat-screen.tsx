"use client";

import { MessageSquareOff } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { workflowListAddress } from "@/components/addresses";
import { ApiError } from "@/components/api";
import { PageLoading } from "@/components/shell/page-loading";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { useInBrowser } from "@/components/ui/use-in-browser";
import type { ChatWorkflow } from "@/lib/features/conversations/views";
import { chatAddress, conversationAddress, conversationIdIn } from "./addresses";
import type { ChatSetting } from "./chat-setting";
import { Conversation } from "./conversation";
import { ConversationList } from "./list/conversation-list";
import { ListSheet } from "./list/list-sheet";
import { MemoryButton } from "./memory-button";
import { useConversation } from "./queries";
import { useAboveKeyboard } from "./use-above-keyboard";
import { Welcome } from "./welcome";
import { WorkflowPicker } from "./workflow-picker";

interface ChatScreenProps {
  setting: ChatSetting;
  workflows: ChatWorkflow[];
}

/** Drawn in the browser alone, which is where an unsent message is kept. */
export function ChatScreen(props: ChatScreenProps): ReactNode {
  return useInBrowser() ? <OpenChat {...props} /> : <PageLoading />;
}

function OpenChat({ setting, workflows }: ChatScreenProps): ReactNode {
  const { projectId } = setting;
  const conversationId = conversationIdIn(usePathname());
  const asked = useSearchParams().get("workflow");
  const { data: conversation, error } = useConversation(conversationId);
  const wanted = conversationId ? conversation?.workflow_id : (asked ?? workflows[0]?.id);
  const workflow = workflows.find(({ id }) => id === wanted);
  const named = conversation && { id: conversation.workflow_id, name: conversation.workflow_name };
  const current = workflow ?? named;
  const newAddress = chatAddress(projectId, workflow?.id);
  const isGone =
    (error instanceof ApiError && error.status === 404) ||
    (conversation !== undefined && conversation.project_id !== projectId);
  useAboveKeyboard();

  const list = (onOpen?: () => void): ReactNode => (
    <ConversationList
      projectId={projectId}
      currentId={conversationId}
      newAddress={newAddress}

      onOpen={onOpen}
      onDeleted={(id) => id === conversationId && history.replaceState(null, "", newAddress)}
    />
  );

  return (
    <div className="flex h-full">
      <div className="flex w-68 shrink-0 flex-col border-r bg-surface max-md:hidden">{list()}</div>
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex h-11 shrink-0 items-center gap-1 border-b px-2">
          <ListSheet>{list}</ListSheet>
          {workflows.length > 0 && (current || !conversationId) && (
            <WorkflowPicker
              workflows={workflows.filter(
                (it) => setting.canBuild || !it.helper || it === workflow,
              )}
              current={current ?? { id: "", name: "Choose a workflow" }}
              onPick={(id) => history.pushState(null, "", chatAddress(projectId, id))}
            />
          )}
          <h1 className="min-w-0 flex-1 truncate px-1 text-ink-muted max-sm:sr-only">
            {conversationId ? (conversation?.title ?? "Conversation") : "New conversation"}
          </h1>
          {workflow?.remembers && (
            <div className="ml-auto flex">
              <MemoryButton projectId={projectId} workflowId={workflow.id} />
            </div>
          )}
        </div>
        {isGone || (!conversationId && !workflow) ? (
          <NothingToShow projectId={projectId} isGone={isGone} hasOthers={workflows.length > 0} />
        ) : (
          <Conversation
            setting={setting}
            workflowId={wanted ?? ""}
            conversationId={conversationId}
            placeOf={(id) => id ?? `new:${projectId}`}
            onStarted={(id) => history.replaceState(null, "", conversationAddress(projectId, id))}
            placeholder={`Message ${current?.name ?? ""}`}
            welcome={(ask) => workflow && <Welcome workflow={workflow} onAsk={ask} />}
          />
        )}
      </div>
    </div>
  );
}

interface NothingToShowProps {
  projectId: string;
  isGone: boolean;
  hasOthers: boolean;
}

function NothingToShow({ projectId, isGone, hasOthers }: NothingToShowProps): ReactNode {
  const missing = hasOthers ? "This workflow is not open to chat" : "Nothing to chat with yet";
  return (
    <EmptyState
      icon={MessageSquareOff}
      className="flex-1"
      title={isGone ? "There is no such conversation" : missing}
      description={
        isGone
          ? "It was deleted, or it is somebody else's."
          : "Chat works with a published workflow whose Start node takes a message."
      }
      action={
        <ButtonLink
          variant="primary"
          href={hasOthers ? chatAddress(projectId) : workflowListAddress(projectId)}
        >
          {hasOthers ? "Start a conversation" : "See the workflows"}
        </ButtonLink>
      }
    />
  );
}
