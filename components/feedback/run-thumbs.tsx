import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { isEmbedded, requestAsAction } from "@/components/api";
import { refreshConversations } from "@/components/chat/queries";
import type { Feedback } from "@/lib/core/execution-views";
import { rateRunAction } from "@/lib/server/actions/gaps";
import { Thumbs } from "./thumbs";

interface RunThumbsProps {
  executionId: string;
  feedback: Feedback | null;
}

const rate: typeof rateRunAction = (executionId, feedback) => {
  if (!isEmbedded()) return rateRunAction(executionId, feedback);
  const path = `/executions/${executionId}/feedback`;
  return feedback ? requestAsAction("POST", path, feedback) : requestAsAction("DELETE", path);
};

export function RunThumbs({ executionId, feedback }: RunThumbsProps): ReactNode {
  const queryClient = useQueryClient();
  const save: Parameters<typeof Thumbs>[0]["save"] = (next) =>
    rate(executionId, next).finally(() => void refreshConversations(queryClient));
  return <Thumbs key={executionId} feedback={feedback} save={save} />;
}
