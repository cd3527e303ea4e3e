import { z } from "zod";
import { eventSchemas } from "@/lib/core/event-views";
import {
  executionDetailSchema,
  executionPageSchema,
  executionSchema,
  executionUserSchema,
} from "@/lib/core/execution-views";
import { filterSchema } from "@/lib/features/executions/list-filter";
import { documentRunSchema, workflowRunSchema } from "@/lib/features/executions/run-request";
import { querySchema as userQuerySchema } from "@/lib/features/executions/users";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

const lastEventId = z.string().optional().describe("Resumes after this event.");

export const executionOperations: Operation[] = [
  {
    method: "POST",
    path: "/api/v1/workflows/{id}/executions",
    id: "startExecution",
    summary: "Run a workflow",
    access: "member",
    description:
      "Input that is not valid starts nothing. `wait: true` holds the reply until the run is final or waiting, for 60 seconds at most. `attachments` are ids of files. `user_id` names your own end user, and needs a key with `act_as_user`. `draft: true` runs the draft, and needs a builder.",
    body: workflowRunSchema,
    status: 201,
    reply: executionSchema,
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/executions",
    id: "startDocumentExecution",
    summary: "Run a document without saving it",
    access: "builder",
    body: documentRunSchema,
    status: 201,
    reply: executionSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/executions",
    id: "listExecutions",
    summary: "List a project's runs, newest first",
    access: "member",
    description:
      "`status` takes several with commas between them. Child runs are left out unless `children` is `true`.",
    query: filterSchema,
    reply: executionPageSchema,
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/executions",
    id: "listWorkflowExecutions",
    summary: "List a workflow's runs, newest first",
    access: "member",
    query: filterSchema.omit({ workflow_id: true }),
    reply: executionPageSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/execution-users",
    id: "listExecutionUsers",
    summary: "Find the users for whom runs were started",
    access: "admin",
    query: userQuerySchema.extend(pageQuerySchema.shape),
    reply: listOf(executionUserSchema),
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}",
    id: "getExecution",
    summary: "Read a run with its steps and children",
    access: "member",
    reply: executionDetailSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/events",
    id: "followExecution",
    summary: "Follow a run as server-sent events",
    access: "member",
    description: "The last event is `done`. A 204 says that the caller has had it already.",
    query: z.object({ last_event_id: lastEventId }),
    headers: z.object({ "Last-Event-ID": lastEventId }),
    otherReplies: ["text/event-stream"],
    events: eventSchemas,
    otherStatuses: [204],
  },
  {
    method: "POST",
    path: "/api/v1/executions/{id}/cancel",
    id: "cancelExecution",
    summary: "Cancel a run and the runs below it",
    access: "member",
    reply: executionSchema,
  },
];
