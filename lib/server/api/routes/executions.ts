import { z } from "zod";
import { eventSchemas } from "@/lib/core/event-views";
import {
  executionDetailSchema,
  executionPageSchema,
  executionSchema,
  executionUserSchema,
} from "@/lib/core/execution-views";
import { followExecution } from "@/lib/features/executions/events";
import { listExecutions } from "@/lib/features/executions/list";
import { filterSchema } from "@/lib/features/executions/list-filter";
import { cancelExecution, getExecution } from "@/lib/features/executions/read";
import { documentRunSchema, workflowRunSchema } from "@/lib/features/executions/run-request";
import {
  startDocumentExecution,
  startExecution,
  type StartOptions,
} from "@/lib/features/executions/start";
import {
  listExecutionUsers,
  querySchema as userQuerySchema,
} from "@/lib/features/executions/users";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { idempotencyKeyOf } from "../request";
import { listRoute, route, type Route } from "../route";
import { streamRunEvents } from "../run-events";

const resumeAfter = z.string().optional().describe("Resumes after this event.");

function startOptions(request: Request): StartOptions {
  return { trigger: "api", idempotencyKey: idempotencyKeyOf(request), signal: request.signal };
}

export const executionRoutes: Route[] = [
  route("POST /workflows/{id}/executions", {
    id: "startExecution",
    summary: "Run a workflow",
    description:
      "Input that is not valid starts nothing. `wait: true` holds the reply until the run is final or waiting, for 60 seconds at most. `attachments` are ids of files. `user_id` names your own end user, and needs a key with `act_as_user`. `draft: true` runs the draft, and needs a builder.",
    access: "member",
    body: workflowRunSchema,
    status: 201,
    reply: executionSchema,
    handle: ({ actor, id, body, request }) =>
      startExecution(actor, id, body, startOptions(request)),
  }),
  route("POST /projects/{id}/executions", {
    id: "startDocumentExecution",
    summary: "Run a document without saving it",
    access: "builder",
    body: documentRunSchema,
    status: 201,
    reply: executionSchema,
    handle: ({ actor, id, body, request }) =>
      startDocumentExecution(actor, id, body, startOptions(request)),
  }),
  route("GET /projects/{id}/executions", {
    id: "listExecutions",
    summary: "List a project's runs, newest first",
    description:
      "`status` takes several with commas between them. Child runs are left out unless `children` is `true`.",
    access: "member",
    query: filterSchema,
    reply: executionPageSchema,
    handle: ({ actor, id, query }) => listExecutions(actor, id, query),
  }),
  route("GET /workflows/{id}/executions", {
    id: "listWorkflowExecutions",
    summary: "List a workflow's runs, newest first",
    access: "member",
    query: filterSchema.omit({ workflow_id: true }),
    reply: executionPageSchema,
    handle: async ({ actor, id, query }) => {
      const workflow = await findWorkflow(actor, id, "member");
      const filter = { children: "true", ...query, workflow_id: workflow.id };
      return listExecutions(actor, workflow.projectId, filter);
    },
  }),
  listRoute("GET /projects/{id}/execution-users", {
    id: "listExecutionUsers",
    summary: "Find the users for whom runs were started",
    access: "admin",
    query: userQuerySchema,
    item: executionUserSchema,
    order: ({ id }) => [id],
    handle: ({ actor, id, query }) => listExecutionUsers(actor, id, query),
  }),
  route("GET /executions/{id}", {
    id: "getExecution",
    summary: "Read a run with its steps and children",
    access: "member",
    reply: executionDetailSchema,
    handle: ({ actor, id }) => getExecution(actor, id),
  }),
  route("GET /executions/{id}/events", {
    id: "followExecution",
    summary: "Follow a run as server-sent events",
    description: "The last event is `done`. A 204 says that the caller has had it already.",
    access: "member",
    query: z.object({ last_event_id: resumeAfter }),
    headers: z.object({ "Last-Event-ID": resumeAfter }),
    otherReplies: ["text/event-stream"],
    events: eventSchemas,
    otherStatuses: [204],
    handle: async ({ actor, id, query, request }) => {
      const lastEventId = request.headers.get("last-event-id") ?? query.last_event_id;
      const feed = await followExecution(actor, id, lastEventId);
      // A 204 is what stops a browser from connecting again.
      return feed ? streamRunEvents(id, feed, request) : new Response(null, { status: 204 });
    },
  }),
  route("POST /executions/{id}/cancel", {
    id: "cancelExecution",
    summary: "Cancel a run and the runs below it",
    access: "member",
    reply: executionSchema,
    handle: ({ actor, id }) => cancelExecution(actor, id),
  }),
];
