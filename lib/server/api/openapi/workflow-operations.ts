import { z } from "zod";
import { jsonObject } from "@/lib/core/parse";
import { publishSchema } from "@/lib/features/publishing/publishing";
import {
  publishedWorkflowSchema,
  versionDetailSchema,
  versionSchema,
  workflowSchema,
  workflowSummarySchema,
} from "@/lib/projects/views";
import { saveSchema } from "@/lib/projects/workflows";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

export const workflowOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/workflows",
    id: "listWorkflows",
    summary: "List a project's workflows",
    access: "member",
    query: pageQuerySchema,
    reply: listOf(workflowSummarySchema),
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/workflows",
    id: "createWorkflow",
    summary: "Create a workflow from a document",
    access: "builder",
    description:
      "A draft is kept as it was typed. What stops it from being published is in `problems`.",
    body: jsonObject,
    otherBodies: { "application/yaml": z.string() },
    status: 201,
    reply: workflowSchema,
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}",
    id: "getWorkflow",
    summary: "Read a workflow and its draft",
    access: "builder",
    reply: workflowSchema,
  },
  {
    method: "PUT",
    path: "/api/v1/workflows/{id}",
    id: "saveDraft",
    summary: "Replace a workflow's draft",
    access: "builder",
    description: "A `revision` that is no longer the latest is a 409.",
    body: saveSchema,
    reply: workflowSchema,
  },
  {
    method: "DELETE",
    path: "/api/v1/workflows/{id}",
    id: "deleteWorkflow",
    summary: "Delete a workflow",
    access: "builder",
    status: 204,
  },
  {
    method: "POST",
    path: "/api/v1/workflows/{id}/publish",
    id: "publishWorkflow",
    summary: "Publish the draft, or an older version again",
    access: "builder",
    description:
      "`version` rolls back to that version. With `revision`, a draft that has changed since is a 409. A draft is tested first: a failure is a 422 `tests_failed` with the `report`, unless `force` is true.",
    body: publishSchema,
    reply: z.object({ version: z.int() }),
  },
  {
    method: "POST",
    path: "/api/v1/workflows/{id}/unpublish",
    id: "unpublishWorkflow",
    summary: "Withdraw the published version",
    access: "builder",
    reply: z.object({ version: z.null() }),
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/published",
    id: "getPublishedWorkflow",
    summary: "Read what a published workflow takes as input",
    access: "member",
    reply: publishedWorkflowSchema,
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/versions",
    id: "listVersions",
    summary: "List a workflow's versions, newest first",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(versionSchema),
  },
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/versions/{number}",
    id: "getVersion",
    summary: "Read a version and its document",
    access: "builder",
    reply: versionDetailSchema,
  },
];
