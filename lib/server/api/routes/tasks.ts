import { taskSchema } from "@/lib/core/task-views";
import { pageSchemaOf } from "@/lib/core/view-schemas";
import { answerSchema, completeTask } from "@/lib/features/tasks/complete";
import { filterSchema, getTask, listTasks } from "@/lib/features/tasks/read";
import { reassignSchema, reassignTask } from "@/lib/features/tasks/reassign";
import { route, type Route } from "../route";

export const taskRoutes: Route[] = [
  route("GET /projects/{id}/tasks", {
    id: "listTasks",
    summary: "List tasks, by default the open ones",
    access: "member",
    query: filterSchema,
    reply: pageSchemaOf(taskSchema),
    handle: ({ actor, id, query }) => listTasks(actor, id, query),
  }),
  route("GET /tasks/{id}", {
    id: "getTask",
    summary: "Read a task",
    access: "member",
    reply: taskSchema,
    handle: ({ actor, id }) => getTask(actor, id),
  }),
  route("POST /tasks/{id}/complete", {
    id: "completeTask",
    summary: "Approve or reject a task",
    description: "A task is answered once. A second answer is a 409.",
    access: "member",
    body: answerSchema,
    reply: taskSchema,
    handle: ({ actor, id, body }) => completeTask(actor, id, body),
  }),
  route("POST /tasks/{id}/reassign", {
    id: "reassignTask",
    summary: "Give a task to another person, role or group",
    access: "member",
    body: reassignSchema,
    reply: taskSchema,
    handle: ({ actor, id, body }) => reassignTask(actor, id, body),
  }),
];
