import { History, SquarePen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { asResult, getJson, requestAsAction } from "@/components/api";
import type { ChatSetting, SendAction } from "@/components/chat/chat-setting";
import { Conversation } from "@/components/chat/conversation";
import { useConversations } from "@/components/chat/queries";
import { Welcome } from "@/components/chat/welcome";
import { DropdownMenu, MenuItem, MenuLabel } from "@/components/ui/dropdown-menu";
import { IconButton } from "@/components/ui/icon-button";
import type { ChatWorkflow, ConversationDetail } from "@/lib/features/conversations/views";
import { FrameHeader } from "./frame-header";
import { keep, recall } from "./tab-storage";

interface EmbeddedChatProps {
  setting: ChatSetting;
  workflow: ChatWorkflow;
}

const send: SendAction = async (key, workflowId, request) => {
  const body = { ...request, timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const path = `/workflows/${workflowId}/messages`;
  const sent = await requestAsAction<{ conversation_id: string }>("POST", path, body, key);
  if (!sent.ok) return sent;
  return asResult(getJson<ConversationDetail>(`/conversations/${sent.value.conversation_id}`));
};

export function EmbeddedChat({ setting, workflow }: EmbeddedChatProps): ReactNode {
  const place = `conversation:${setting.userId}`;
  const [conversationId, setConversationId] = useState(() => recall(place));

  function open(id: string | null): void {
    keep(place, id);
    setConversationId(id);
  }

  return (
    <>
      <FrameHeader title={workflow.name}>
        <DropdownMenu
          trigger={
            <IconButton label="Earlier conversations">
              <History />
            </IconButton>
          }
        >
          <EarlierConversations projectId={setting.projectId} onOpen={open} />
        </DropdownMenu>
        <IconButton label="New conversation" onClick={() => open(null)}>
          <SquarePen />
        </IconButton>
      </FrameHeader>
      <div className="min-h-0 flex-1">
        <Conversation
          setting={{ ...setting, send }}
          workflowId={workflow.id}
          conversationId={conversationId}
          placeOf={(id) => id ?? "new"}
          onStarted={open}
          placeholder={`Message ${workflow.name}`}
          welcome={(ask) => (
            <Welcome workflow={workflow} takesFiles={setting.fileBytes > 0} onAsk={ask} />
          )}
        />
      </div>
    </>
  );
}

function EarlierConversations(props: {
  projectId: string;
  onOpen: (id: string) => void;
}): ReactNode {
  const { data, error } = useConversations(props.projectId, "");
  const latest = data?.pages[0]?.data;
  if (!latest?.length)
    return <MenuLabel>{error?.message ?? (latest ? "None yet" : "Loading…")}</MenuLabel>;
  return latest.map(({ id, title }) => (
    <MenuItem key={id} onSelect={() => props.onOpen(id)}>
      <span className="truncate">{title}</span>
    </MenuItem>
  ));
}
