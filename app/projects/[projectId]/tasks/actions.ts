"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { TaskReply } from "@/components/tasks/task-setting";
import { completeTask } from "@/lib/tasks/complete";
import type { TaskView } from "@/lib/tasks/views";

export async function completeTaskAction(
  taskId: string,
  reply: TaskReply,
): Promise<ActionResult<TaskView>> {
  return runAction((actor) => completeTask(actor, taskId, reply));
}
