"use server";

import type { JsonObject } from "@/lib/core/json";
import type { Decision } from "@/lib/core/task-views";
import { completeTask } from "@/lib/features/tasks/complete";
import { keyedAction } from "./action";

export interface TaskReply {
  decision: Decision;
  values?: JsonObject;
}

export const completeTaskAction = keyedAction((actor, taskId: string, reply: TaskReply) =>
  completeTask(actor, taskId, reply),
);
