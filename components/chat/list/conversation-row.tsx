import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { NameForm } from "@/components/projects/name-form";
import { reportAction } from "@/components/report-action";
import { RowMenu } from "@/components/settings/row-menu";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { ConversationSummary } from "@/lib/features/conversations/views";
import { deleteConversationAction, renameConversationAction } from "@/lib/server/actions/chat";
import { conversationAddress } from "../addresses";
import { conversationKey, refreshConversations } from "../queries";

interface ConversationRowProps {
  conversation: ConversationSummary;
  isCurrent: boolean;
  onOpen?: () => void;
  onDeleted: (conversationId: string) => void;
}

export function ConversationRow(props: ConversationRowProps): ReactNode {
  const { conversation, isCurrent, onOpen, onDeleted } = props;
  const { id, title } = conversation;
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = (): void => setDialog(null);

  async function forget(): Promise<void> {
    onDeleted(id);
    queryClient.removeQueries({ queryKey: conversationKey(id) });
    await refreshConversations(queryClient);
  }

  return (
    <li className="group relative flex items-center gap-1 rounded-md py-1.5 pr-1 pl-2.5 hover:bg-subtle has-aria-[current]:bg-muted">
      <div className="min-w-0 flex-1">
        <Link
          href={conversationAddress(conversation.project_id, id)}
          aria-current={isCurrent ? "page" : undefined}
          onClick={onOpen}
          className="block truncate rounded-xs font-medium after:absolute after:inset-0"
        >
          {title}
        </Link>
        <p className="flex gap-1 text-xs text-ink-faint">
          <span className="truncate">{conversation.workflow_name}</span>·
          <RelativeTime time={conversation.updated_at} />
        </p>
      </div>
      <div className="relative flex opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 has-aria-expanded:opacity-100 max-md:opacity-100 pointer-coarse:opacity-100">
        <RowMenu
          name={title}
          editLabel="Rename"
          onEdit={() => setDialog("rename")}
          onDelete={() => setDialog("delete")}
        />
      </div>
      <Dialog open={dialog === "rename"} onOpenChange={close} title="Rename the conversation">
        <NameForm
          initialName={title}
          submitLabel="Rename"
          save={(name) => renameConversationAction(id, name)}
          onSaved={() => {
            close();
            void refreshConversations(queryClient);
          }}
        />
      </Dialog>
      <Confirm
        open={dialog === "delete"}
        onOpenChange={close}
        title={`Delete “${title}”?`}
        description="It cannot be opened or continued afterwards. Its runs stay in the Debugger."
        confirmLabel="Delete conversation"
        onConfirm={() => reportAction(deleteConversationAction(id), forget)}
      />
    </li>
  );
}
