import { fence } from "@/lib/core/fence";
import { cutText, type Json, type JsonObject } from "@/lib/core/json";
import type { TaskStatus } from "@/lib/core/task-views";

export interface Approval {
  task_id: string;
  status: TaskStatus;
  /** Who decided. */
  by: string | null;
}

/** The data of a span of kind `call`: the audit row of one call, whether it ran or was refused. */
export interface CallSpanData {
  call_id: string;
  /** The model turn that asked for it, from 1. */
  turn: number;
  workflow_id: string | null;
  workflow_name: string | null;
  version: number | null;
  arguments: JsonObject;
  /** The whole of it, unless the blackboard is off and it is longer than the model was shown. */
  output: Json;
  /** Its id on the blackboard, where it is a `sub_agent_result`. Null if no child ran, or that is off. */
  artifact_id: string | null;
  /** The child's error, or why the call was refused. */
  error: { code: string; message: string } | null;
  /** Only if a person was asked first. */
  approval?: Approval;
}

/** The most of one result that a model is shown at once. */
export const MAX_RESULT_LENGTH = 20_000;

/** What a child's run amounts to: its output, or how it failed. */
export function resultOf({
  status,
  output,
  error,
}: Pick<CallSpanData, "output" | "error"> & { status: string }): Json {
  return error ? { status, error: { code: error.code, message: error.message } } : output;
}

/** The start of a result as `shown`, and as `content`: fenced, with the way to the rest. */
export function showResult(
  toolName: string,
  result: Json,
  artifactId: string | null,
): { shown: string; content: string; isCut: boolean; value: Json } {
  const whole = JSON.stringify(result);
  const shown = cutText(whole, MAX_RESULT_LENGTH);
  const isCut = shown.length < whole.length;
  const notice = isCut ? cutNotice(shown.length, whole.length, artifactId) : "";
  return { shown, content: fence(toolName, shown) + notice, isCut, value: isCut ? shown : result };
}

/** What the model is told when it gets only the start of a result. */
function cutNotice(shown: number, whole: number, artifactId: string | null): string {
  const way = artifactId
    ? `Read on, or search it, with __query_blackboard: its id is "${artifactId}", and the next offset is ${shown}.`
    : "To see another part, call the capability with narrower arguments.";
  return `\nThis is the first ${shown} of ${whole} characters. ${way}`;
}
