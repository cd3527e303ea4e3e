import { z } from "zod";
import { closedObject, jsonObject, plainText } from "@/lib/core/parse";
import { importRequestSchema, importReportSchema, MAX_FILES } from "@/lib/features/transfer/shapes";

const { dry_run, publish, force } = importRequestSchema.shape;

const address = plainText(4000)
  .trim()
  .regex(
    /^(https?:\/\/[^\s/]|\{\{)/i,
    "must start with http:// or https://, or be a reference such as {{ vars.api }}",
  );

const choices = {
  credential: plainText(200)
    .nullish()
    .describe("The name or id of the credential that each call sends."),
  operations: z
    .array(z.string().max(2000))
    .min(1)
    .max(MAX_FILES)
    .nullish()
    .describe(
      "Each an `operationId`, such as `GET /pets/{id}`, or a tool's name. Without it, all.",
    ),
  name: plainText(100)
    .trim()
    .min(1)
    .nullish()
    .describe("Of the service. It starts the slugs, is a tag, and keeps two imports apart."),
  dry_run,
  publish,
  force,
};

export const openApiRequestSchema = closedObject({
  document: z
    .union([z.string().trim().min(1), jsonObject], "must be the document, its text or its address")
    .describe("The document, its JSON or YAML text, or its address."),
  base_url: address.nullish().describe("Takes the place of the document's server, with its path."),
  ...choices,
});

export const mcpRequestSchema = closedObject({ url: address, ...choices });

export type OpenApiRequest = z.input<typeof openApiRequestSchema>;
export type McpRequest = z.input<typeof mcpRequestSchema>;
export type Choices = Omit<z.output<typeof mcpRequestSchema>, "url">;

const named = {
  operation: z.string().describe("Such as `GET /pets/{id}`, or a tool's name."),
  operation_id: z.string().nullable(),
};

export const serviceReportSchema = importReportSchema
  .extend({
    name: z.string().describe("The service's."),
    workflows: z.array(
      importReportSchema.shape.workflows.element.extend({
        ...named,
        tags: z.array(z.string()),
        needs_approval: z.boolean(),
      }),
    ),
    skipped: z.array(z.object({ ...named, reason: z.string() })),
    removed: z
      .array(
        z.object({
          id: z.string(),
          slug: z.string(),
          name: z.string(),
          operation: named.operation,
        }),
      )
      .describe(
        "Workflows of an earlier import whose operation is gone. They are left as they are.",
      ),
  })
  .meta({ id: "ServiceImport" });

export type ServiceReport = z.infer<typeof serviceReportSchema>;
