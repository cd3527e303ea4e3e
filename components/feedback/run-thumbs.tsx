import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { refreshConversations } from "@/components/chat/queries";
import type { Feedback } from "@/lib/core/execution-views";
import { rateRunAction } from "@/lib/server/actions/gaps";
import { Thumbs } from "./thumbs";

interface RunThumbsProps {
  executionId: string;
  feedback: Feedback | null;
}

export function RunThumbs({ executionId, feedback }: RunThumbsProps): ReactNode {
  const queryClient = useQueryClient();
  const save: Parameters<typeof Thumbs>[0]["save"] = (next) =>
    rateRunAction(executionId, next).finally(() => void refreshConversations(queryClient));
  return <Thumbs key={executionId} feedback={feedback} save={save} />;
}
