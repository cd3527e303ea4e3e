import { taskSchema } from "@/lib/core/task-views";
import { answerSchema } from "@/lib/features/tasks/complete";
import { filterSchema } from "@/lib/features/tasks/read";
import { listOf } from "./lists";
import type { Operation } from "./operation";

export const taskOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/tasks",
    id: "listTasks",
    summary: "List tasks, by default the open ones",
    access: "member",
    query: filterSchema,
    reply: listOf(taskSchema),
  },
  {
    method: "GET",
    path: "/api/v1/tasks/{id}",
    id: "getTask",
    summary: "Read a task",
    access: "member",
    reply: taskSchema,
  },
  {
    method: "POST",
    path: "/api/v1/tasks/{id}/complete",
    id: "completeTask",
    summary: "Approve or reject a task",
    access: "member",
    description: "A task is answered once. A second answer is a 409.",
    body: answerSchema,
    reply: taskSchema,
  },
];
