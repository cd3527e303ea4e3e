"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { TaskReply } from "@/components/tasks/task-setting";
import type { TaskView } from "@/lib/core/task-views";
import { completeTask } from "@/lib/features/tasks/complete";

export async function completeTaskAction(
  taskId: string,
  reply: TaskReply,
): Promise<ActionResult<TaskView>> {
  return runAction((actor) => completeTask(actor, taskId, reply));
}
