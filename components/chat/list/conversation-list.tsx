import { SquarePen } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { ButtonLink } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useConversations } from "../queries";
import { ConversationRow } from "./conversation-row";

interface ConversationListProps {
  projectId: string;
  currentId: string | null;
  newAddress: string;
  onOpen?: () => void;
  onDeleted: (conversationId: string) => void;
}

export function ConversationList(props: ConversationListProps): ReactNode {
  const { projectId, currentId, newAddress, ...row } = props;
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed.trim());
  const list = useConversations(projectId, search);
  const conversations = list.data?.pages.flatMap(({ data }) => data);
  return (
    <nav aria-label="Conversations" className="flex min-h-0 flex-1 flex-col">
      <div className="flex flex-col gap-2 p-2">
        <ButtonLink className="justify-start px-2.5" href={newAddress} onClick={row.onOpen}>
          <SquarePen />
          New conversation
        </ButtonLink>
        <SearchInput
          label="Search conversations"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <div className="relative flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-2 pt-0.5">
        {list.isPending && <SkeletonRows rows={4} />}
        {conversations?.length === 0 && (
          <p className="px-4 py-8 text-center wrap-anywhere text-ink-faint">
            {search ? `Nothing matches “${search}”.` : "Your conversations will be listed here."}
          </p>
        )}
        <ul className="flex flex-col gap-0.5 empty:hidden">
          {conversations?.map((conversation) => (
            <ConversationRow
              key={conversation.id}
              conversation={conversation}
              isCurrent={conversation.id === currentId}
              {...row}
            />
          ))}
        </ul>
        {list.error && (
          <LoadError
            title="Not loaded"
            error={list.error}
            onRetry={list.refetch}
            className="flex-col"
          />
        )}
        {list.hasNextPage && (
          <Button
            variant="ghost"
            size="sm"
            loading={list.isFetchingNextPage}
            onClick={() => void list.fetchNextPage()}
          >
            Show older conversations
          </Button>
        )}
      </div>
    </nav>
  );
}
