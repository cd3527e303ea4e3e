"use server";

import { keyedAction } from "@/app/action";
import type { TaskReply } from "@/components/tasks/task-setting";
import { completeTask } from "@/lib/features/tasks/complete";

export const completeTaskAction = keyedAction((actor, taskId: string, reply: TaskReply) =>
  completeTask(actor, taskId, reply),
);
