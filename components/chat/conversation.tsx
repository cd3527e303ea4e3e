import { ArrowDown, FileUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { isEmbedded, requestAsAction, settle } from "@/components/api";
import { useFileDrop } from "@/components/files/use-file-drop";
import { Callout } from "@/components/ui/callout";
import { IconButton } from "@/components/ui/icon-button";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { toast } from "@/components/ui/toast";
import { stopRunAction } from "@/lib/server/actions/runs";
import { Announcer } from "./announcer";
import type { ChatSetting } from "./chat-setting";
import { attach } from "./composer/attach";
import { Composer } from "./composer/composer";
import type { Message } from "./composer/unsent";
import { openTurn, useConversation } from "./queries";
import { Transcript } from "./transcript";
import { Progress } from "./turn/turn-view";
import { UserMessage } from "./turn/user-message";
import { useFollowEnd } from "./use-follow-end";
import { type Destination, useSending } from "./use-sending";

interface ConversationProps extends Destination {
  setting: ChatSetting;
  placeholder: string;
  /** What stands in for the messages until there is one. */
  welcome: (ask: (message: string) => void) => ReactNode;
}

/** One conversation, new or not, with its composer. It fills its parent. */
export function Conversation(props: ConversationProps): ReactNode {
  const { setting, placeholder, welcome, conversationId } = props;
  const { data: conversation, error, refetch } = useConversation(conversationId);
  const { unsent, send } = useSending(setting, props);
  const outgoing = useStore(unsent, (state) => state.outgoing);
  const { scroller, content, isFollowing, follow } = useFollowEnd();
  const [field, setField] = useState<HTMLTextAreaElement | null>(null);
  const drop = useFileDrop(attachAndFocus);
  const open = openTurn(conversation);
  const last = conversation?.turns.at(-1);
  const isBusy = open !== undefined || outgoing !== null;

  useEffect(() => {
    follow();
    const isChoosing = ["radio", "tab"].includes(document.activeElement?.role ?? "");
    if (!isChoosing) focusUnlessOnPhone(field);
  }, [unsent, follow, field]);

  function attachAndFocus(files: File[]): void {
    if (setting.fileBytes === 0) return;
    for (const file of files) void attach(setting, unsent, file);
    focusUnlessOnPhone(field);
  }

  function say(message: Message): void {
    void send(message);
    follow();
    focusUnlessOnPhone(field);
  }

  function ask(text: string): void {
    say({ text, files: unsent.getState().files });
    unsent.setState({ files: [] });
  }

  async function stop(executionId: string): Promise<void> {
    const result = await settle(
      isEmbedded()
        ? requestAsAction("POST", `/executions/${executionId}/cancel`)
        : stopRunAction(executionId),
    );
    if (!result.ok) toast.error(result.error.message);
    await refetch();
  }

  return (
    <div className="relative flex h-full min-h-0 flex-col" {...drop.handlers}>
      <div
        ref={scroller}
        role="region"
        aria-label="Messages"
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div ref={content} className="mx-auto flex min-h-full max-w-3xl flex-col gap-7 p-4 sm:p-6">
          {conversation && (
            <Transcript
              key={conversation.id}
              conversation={conversation}
              canBuild={setting.canBuild}
              onStop={(id) => void stop(id)}
              onRetry={
                last && !isBusy && !conversation.workflow_deleted
                  ? () => say({ text: last.message, files: last.attachments })
                  : undefined
              }
            />
          )}
          {outgoing && !open && (
            <div className="flex flex-col gap-3">
              <UserMessage {...outgoing} />
              <Progress>Sending…</Progress>
            </div>
          )}
          {!conversationId && !outgoing && welcome(ask)}
          {conversationId && !conversation && !error && <SkeletonRows rows={3} />}
          {error && (
            <LoadError title="The conversation could not be read" error={error} onRetry={refetch} />
          )}
        </div>
      </div>
      <div className="relative mx-auto w-full max-w-3xl px-3 pb-3 sm:px-4 sm:pb-4">
        {!isFollowing && conversation && (
          <IconButton
            label="Go to the end"
            variant="secondary"
            className="absolute -top-11 left-1/2 -translate-x-1/2 rounded-full shadow-overlay"
            onClick={follow}
          >
            <ArrowDown />
          </IconButton>
        )}
        {conversation?.workflow_deleted && (
          <Callout className="mb-2" title={`“${conversation.workflow_name}” was deleted`}>
            You can still read this conversation, but it takes no more messages.
          </Callout>
        )}
        <Composer
          unsent={unsent}
          field={setField}
          placeholder={placeholder}
          isReady={!conversationId || conversation?.workflow_deleted === false}
          onSend={say}
          takesFiles={setting.fileBytes > 0}
          onFiles={attachAndFocus}
          onStop={open && (() => void stop(open.execution_id))}
        />
      </div>
      {drop.isOver && setting.fileBytes > 0 && (
        <p className="pointer-events-none absolute inset-2 flex flex-col items-center justify-center gap-2 rounded-xl border-2 border-dashed border-accent-ink bg-accent-soft/95 text-base font-medium text-accent-ink">
          <FileUp aria-hidden className="size-6" />
          Drop files to attach them
        </p>
      )}
      <Announcer key={conversationId} last={last} isBusy={isBusy} />
    </div>
  );
}

/** There, the focus would bring up a keyboard over what there is to read. */
function focusUnlessOnPhone(field: HTMLElement | null): void {
  if (!matchMedia("(pointer: coarse)").matches) field?.focus();
}
