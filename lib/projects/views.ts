// Projects and workflows as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { jsonObject } from "@/lib/core/parse";
import { problemSchema, runStatusSchema, timestamp } from "@/lib/core/view-schemas";

export const projectSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    workflow_count: z.int(),
    on_failure_workflow_id: z
      .string()
      .nullable()
      .describe("The workflow that is run when a run fails. Null for a member."),
    on_failure_problem: z
      .string()
      .nullable()
      .describe("Why that could not be started at the last failure."),
    created_at: timestamp,
  })
  .meta({ id: "Project" });

export type ProjectView = z.infer<typeof projectSchema>;

const workflowBasicsSchema = z.object({
  id: z.string(),
  project_id: z.string(),
  slug: z.string(),
  name: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  published_version: z.int().nullable(),
  has_unpublished_changes: z
    .boolean()
    .describe("The draft differs from the published version, or there is none."),
  updated_at: timestamp,
});

export const workflowSchema = workflowBasicsSchema
  .extend({
    revision: z.int(),
    draft: jsonObject.describe("As it was typed: it need not be a valid document."),
    problems: z.array(problemSchema),
  })
  .meta({ id: "Workflow" });

export type WorkflowView = z.infer<typeof workflowSchema>;

const nodeMatchSchema = z.object({
  node_id: z.string().nullable().describe("Null for a trigger or a shared agent."),
  excerpt: z.string(),
  in_draft: z.boolean().describe("False when only the published version holds the text."),
});

export type NodeMatch = z.infer<typeof nodeMatchSchema>;

export const bulkResultSchema = z.object({
  workflow: z.string().describe("As the request named it."),
  error: z
    .object({ code: z.string(), message: z.string(), problems: z.array(problemSchema) })
    .nullable(),
});

export type BulkResult = z.infer<typeof bulkResultSchema>;

export const workflowSummarySchema = workflowBasicsSchema
  .extend({
    has_super_agent: z.boolean(),
    groups: z.array(z.string()).describe("Those that its published version is kept to."),
    matches: z
      .array(nodeMatchSchema)
      .optional()
      .describe("With `search`: the first nodes that hold it."),
    last_run: z
      .object({ id: z.string(), status: runStatusSchema, started_at: timestamp })
      .nullable(),
  })
  .meta({ id: "WorkflowSummary" });

export type WorkflowSummary = z.infer<typeof workflowSummarySchema>;

export const publishedWorkflowSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    slug: z.string(),
    name: z.string(),
    description: z.string(),
    version: z.int(),
    input_schema: jsonObject,
    bound_fields: z
      .array(z.string())
      .describe("Filled from the caller's identity, and not in the schema."),
  })
  .meta({
    id: "PublishedWorkflow",
    description: "What somebody who runs a published workflow needs to know of it.",
  });

export type PublishedWorkflowView = z.infer<typeof publishedWorkflowSchema>;

export const versionSchema = z
  .object({
    version: z.int(),
    published: z.boolean(),
    note: z.string(),
    author: z.string(),
    failed_tests: z
      .array(z.string())
      .describe("Those that were failing, if it was published by force. Each is `slug: name`."),
    created_at: timestamp,
  })
  .meta({ id: "Version" });

export type VersionView = z.infer<typeof versionSchema>;

export const versionDetailSchema = versionSchema
  .extend({
    document: jsonObject,
  })
  .meta({ id: "VersionDetail" });

export type VersionDetail = z.infer<typeof versionDetailSchema>;

export const templateSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    summary: z.string(),
    document: jsonObject,
  })
  .meta({ id: "Template" });

export type TemplateView = z.infer<typeof templateSchema>;
