// Tasks as the API and the pages show them. Browser-safe.
import type { FileValue } from "./file";
import type { JsonObject } from "./json";

export const DECISIONS = ["approved", "rejected"] as const;
export const TASK_STATUSES = ["open", ...DECISIONS, "timed_out", "cancelled"] as const;

export type Decision = (typeof DECISIONS)[number];
export type TaskStatus = (typeof TASK_STATUSES)[number];

/** The call that an approval is about. */
export interface ApprovalCall {
  tool_name: string;
  workflow_id: string;
  workflow_name: string;
  /** As the workflow would get them: checked, with their defaults. */
  arguments: JsonObject;
  /** The call's audit row, a span of the task's step. */
  span_id: string;
}

export interface TaskView {
  id: string;
  project_id: string;
  execution_id: string;
  /** The run at the top of its chain. */
  root_id: string;
  step_id: string;
  workflow_id: string;
  workflow_name: string;
  /** A Human Task's, or the approval of a Super Agent's call. */
  kind: "task" | "approval";
  title: string;
  description: string;
  attachments: FileValue[];
  /** A member's email or a role. An admin may answer any task. */
  assignee: string;
  /** Whose run it is: a member's name, or the `user_id` that a key gave. */
  requested_by: string | null;
  /** A schema like Start's. Null if it asks for a decision alone. */
  form: JsonObject | null;
  /** Null unless it is an approval. */
  call: ApprovalCall | null;
  status: TaskStatus;
  /** This and the next three are null until somebody answers. */
  decision: Decision | null;
  values: JsonObject | null;
  /** A member's email, an external user's id, or the name of a key. */
  by: string | null;
  by_name: string | null;
  created_at: string;
  /** When it times out, if ever. */
  due_at: string | null;
  closed_at: string | null;
}

/** What a task's wait is answered with, beside its decision. */
export type TaskAnswer = { values: JsonObject; by: string; by_name: string };
