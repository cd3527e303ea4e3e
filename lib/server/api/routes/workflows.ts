import { getProposal } from "@/lib/features/author/proposals";
import { openProposalSchema } from "@/lib/features/author/views";
import { z } from "zod";
import { jsonObject } from "@/lib/core/parse";
import { noticeKeys } from "@/lib/core/view-schemas";
import { bulkSchema, changeWorkflows } from "@/lib/features/publishing/bulk";
import {
  publishSchema,
  publishWorkflow,
  unpublishWorkflow,
} from "@/lib/features/publishing/publishing";
import { listWorkflows, workflowQuerySchema } from "@/lib/features/publishing/workflow-list";
import { getPublishedWorkflow, getVersion, listVersions } from "@/lib/projects/versions";
import {
  bulkResultSchema,
  publishedWorkflowSchema,
  versionDetailSchema,
  versionSchema,
  workflowSchema,
  workflowSummarySchema,
} from "@/lib/projects/views";
import { rankBy } from "@/lib/projects/workflow-filter";
import {
  createWorkflow,
  deleteWorkflow,
  getWorkflow,
  saveDraft,
  saveSchema,
} from "@/lib/projects/workflows";
import { byName } from "../paging";
import { textBody } from "../request";
import { listRoute, route, type Route } from "../route";

export const workflowRoutes: Route[] = [
  listRoute("GET /projects/{id}/workflows", {
    id: "listWorkflows",
    summary: "List a project's workflows",
    access: "member",
    item: workflowSummarySchema,
    query: workflowQuerySchema,
    order: (workflow, _index, { sort }) => [rankBy(sort, workflow), ...byName(workflow)],
    handle: ({ actor, id, query }) => listWorkflows(actor, id, query),
  }),
  route("POST /projects/{id}/workflows/bulk", {
    id: "changeWorkflows",
    summary: "Tag or publish many workflows",
    description: "Each has a result of its own. One that is refused holds back no other.",
    access: "builder",
    body: bulkSchema,
    reply: z.object({ data: z.array(bulkResultSchema) }),
    handle: ({ actor, id, body }) => changeWorkflows(actor, id, body),
  }),
  route("POST /projects/{id}/workflows", {
    id: "createWorkflow",
    summary: "Create a workflow from a document",
    description:
      "A draft is kept as it was typed. What stops it from being published is in `problems`.",
    access: "builder",
    body: jsonObject,
    otherBodies: { "application/yaml": z.string() },
    status: 201,
    reply: workflowSchema,
    handle: async ({ actor, id, request }) => createWorkflow(actor, id, await textBody(request)),
  }),
  route("GET /workflows/{id}", {
    id: "getWorkflow",
    summary: "Read a workflow and its draft",
    access: "builder",
    reply: workflowSchema,
    handle: ({ actor, id }) => getWorkflow(actor, id),
  }),
  route("PUT /workflows/{id}", {
    id: "saveDraft",
    summary: "Replace a workflow's draft",
    description: "A `revision` that is no longer the latest is a 409.",
    access: "builder",
    body: saveSchema,
    reply: workflowSchema,
    handle: ({ actor, id, body }) => saveDraft(actor, id, body),
  }),
  route("DELETE /workflows/{id}", {
    id: "deleteWorkflow",
    summary: "Delete a workflow",
    access: "builder",
    handle: ({ actor, id }) => deleteWorkflow(actor, id),
  }),
  route("POST /workflows/{id}/publish", {
    id: "publishWorkflow",
    summary: "Publish the draft, or an older version again",
    description:
      "`version` rolls back to that version. With `revision`, a draft that has changed since is a 409. A draft is tested first: a failure is a 422 `tests_failed` with the `report`, unless `force` is true.",
    access: "builder",
    body: publishSchema,
    reply: z.object({
      version: z.int(),
      warnings: z
        .array(z.object(noticeKeys))
        .optional()
        .describe("What the tests could not check."),
    }),
    handle: ({ actor, id, body }) => publishWorkflow(actor, id, body),
  }),
  route("POST /workflows/{id}/unpublish", {
    id: "unpublishWorkflow",
    summary: "Withdraw the published version",
    access: "builder",
    reply: z.object({ version: z.null() }),
    handle: ({ actor, id }) => unpublishWorkflow(actor, id),
  }),
  route("GET /workflows/{id}/published", {
    id: "getPublishedWorkflow",
    summary: "Read what a published workflow takes as input",
    access: "member",
    reply: publishedWorkflowSchema,
    handle: ({ actor, id }) => getPublishedWorkflow(actor, id),
  }),
  listRoute("GET /workflows/{id}/versions", {
    id: "listVersions",
    summary: "List a workflow's versions, newest first",
    access: "builder",
    item: versionSchema,
    order: ({ version }) => [-version],
    handle: ({ actor, id }) => listVersions(actor, id),
  }),
  route("GET /workflows/{id}/versions/{number}", {
    id: "getVersion",
    summary: "Read a version and its document",
    access: "builder",
    reply: versionDetailSchema,
    handle: ({ actor, id, number }) => getVersion(actor, id, Number(number)),
  }),
  route("GET /workflows/{id}/proposal", {
    id: "getProposal",
    summary: "Read the change that the author is drafting for you, or has drafted",
    description:
      "A proposal belongs to the person who asked for it in the editor, so a key has none.",
    access: "builder",
    reply: openProposalSchema,
    handle: async ({ actor, id }) => ({ proposal: await getProposal(actor, id) }),
  }),
];
