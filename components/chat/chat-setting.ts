import type { ActionResult, KeyedAction } from "@/components/api";
import type { Stubs } from "@/lib/core/run";
import type { ConversationDetail } from "@/lib/features/conversations/views";

export interface MessageRequest {
  /** For a run of the draft. */
  pinned_outputs?: Stubs;
  conversation_id?: string;
  message: string;
  /** File ids. */
  attachments: string[];
  draft?: boolean;
}

/** Starts a turn, and returns the conversation that now holds it. */
export type SendAction = KeyedAction<
  [workflowId: string, request: MessageRequest],
  ConversationDetail
>;

/** What a conversation needs from the page that shows it. */
export interface ChatSetting {
  projectId: string;
  /** Unsent messages are kept under it, apart from those of whoever signs in next. */
  userId: string;
  canBuild: boolean;
  /** The largest upload, in bytes. */
  fileBytes: number;
  send: SendAction;
  stop: (executionId: string) => Promise<ActionResult<unknown>>;
}
