import type { Json, JsonObject } from "./json";
import type { TaskStatus } from "./task-views";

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
