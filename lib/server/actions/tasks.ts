"use server";

import type { JsonObject } from "@/lib/core/json";
import type { Decision } from "@/lib/core/task-views";
import { completeTask } from "@/lib/features/tasks/complete";
import { reassignTask } from "@/lib/features/tasks/reassign";
import { keyedAction } from "./action";

export interface TaskReply {
  decision: Decision;
  values?: JsonObject;
}

export const completeTaskAction = keyedAction((actor, taskId: string, reply: TaskReply) =>
  completeTask(actor, taskId, reply),
);

export const reassignTaskAction = keyedAction((actor, taskId: string, assignee: string) =>
  reassignTask(actor, taskId, { assignee }),
);
