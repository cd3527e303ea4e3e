import { sendMessageAction } from "@/lib/server/actions/chat";

/** Starts a turn, and returns the conversation that now holds it. */
export type SendAction = typeof sendMessageAction;

/** What a conversation needs from the page that shows it. */
export interface ChatSetting {
  projectId: string;
  /** Unsent messages are kept under it, apart from those of whoever signs in next. */
  userId: string;
  canBuild: boolean;
  /** The largest upload, in bytes. With 0, nothing can be attached. */
  fileBytes: number;
  /** For a page that does more than send the message. */
  send?: SendAction;
}
