// Conversations as the API and the pages show them. Browser-safe.
import type { Warning } from "@/lib/contract/errors";
import type { FileValue } from "@/lib/contract/file";
import type { RunError, RunStatus } from "@/lib/contract/run";

export interface ConversationSummary {
  id: string;
  /** The name that its caller chose for it, if any. */
  key: string | null;
  project_id: string;
  workflow_id: string;
  workflow_name: string;
  /** The start of its first message, until somebody names it. */
  title: string;
  /** Its turns run the draft. */
  draft: boolean;
  created_at: string;
  updated_at: string;
}

/** One message and its answer: one run. */
export interface Turn {
  execution_id: string;
  status: RunStatus;
  message: string;
  /** Those that came with this message. */
  attachments: FileValue[];
  /** Markdown. Null until the run has succeeded. */
  answer: string | null;
  error: RunError | null;
  warnings: Warning[];
  offline_planner: boolean;
  started_at: string;
}

export interface ConversationDetail extends ConversationSummary {
  /** Oldest first. */
  turns: Turn[];
}

/** A published workflow that takes a message, and is open to chat. */
export interface ChatWorkflow {
  id: string;
  slug: string;
  name: string;
  description: string;
  /** The `examples` of its message field. */
  suggestions: string[];
  /** It holds a node that may remember its user. */
  remembers: boolean;
}
