import { z } from "zod";
import { closedObject, plainText } from "@/lib/core/parse";
import { noticeKeys } from "@/lib/core/view-schemas";
import { impactSchema } from "@/lib/features/impact/views";

export const MAX_FILES = 2000;

const FILE_FORMATS = ["yaml", "json"] as const;

export type FileFormat = (typeof FILE_FORMATS)[number];

const workflowFileSchema = closedObject({
  name: plainText(1000).min(1),
  text: z.string().describe("A workflow document, as YAML or JSON."),
});

export type WorkflowFile = z.infer<typeof workflowFileSchema>;

export const exportQuerySchema = closedObject({
  workflow: plainText(200).optional().describe("An id or slug: only it, with all that it calls."),
  format: z.enum(FILE_FORMATS).default("yaml"),
  source: z.enum(["draft", "published"]).default("draft"),
});

export const exportSchema = z.object({
  files: z.array(workflowFileSchema),
  warnings: z.array(z.object(noticeKeys)),
});

export type Export = z.infer<typeof exportSchema>;

export const importRequestSchema = closedObject({
  files: z.array(workflowFileSchema).min(1).max(MAX_FILES),
  dry_run: z.boolean().default(false).describe("Report what would happen, and change nothing."),
  publish: z.boolean().default(false),
  force: z.boolean().default(false).describe("Publish although tests fail."),
  note: plainText(2000).default("Imported").describe("Of the versions that are published."),
  allow_problems: z.boolean().default(false).describe("Keep drafts that have problems."),
});

export type ImportRequest = z.input<typeof importRequestSchema>;

const fileProblemSchema = z.object({
  file: z.string(),
  line: z.int(),
  code: z.string(),
  message: z.string(),
  node_id: z.string().nullable(),
  path: z.string(),
});

export type FileProblem = z.infer<typeof fileProblemSchema>;

const missingSchema = z.object({
  kind: z.enum(["collection", "connection", "credential", "variable", "workflow"]),
  name: z.string(),
  used_by: z.array(z.string()).describe("Slugs."),
});

export type Missing = z.infer<typeof missingSchema>;

const importedSchema = z.object({
  file: z.string(),
  id: z.string().nullable().describe("Null for one that a dry run would create."),
  slug: z.string(),
  name: z.string(),
  change: z.enum(["created", "updated", "unchanged"]),
  published: z.boolean().describe("Whether this import publishes a new version of it."),
  diff: z.string().nullable().describe("Of an updated draft: unified, of its YAML."),
});

export type Imported = z.infer<typeof importedSchema>;

export const importReportSchema = z.object({
  dry_run: z.boolean(),
  workflows: z.array(importedSchema),
  missing: z.array(missingSchema),
  problems: z
    .array(fileProblemSchema)
    .describe("Those that the drafts have, apart from `missing`."),
  impact: impactSchema
    .nullable()
    .describe(
      "Of publishing the files together. Given with `publish`, or in a dry run, unless a problem stands in the way.",
    ),
  warnings: z.array(z.object(noticeKeys)).describe("What the tests could not check."),
});

export type ImportReport = z.infer<typeof importReportSchema>;
