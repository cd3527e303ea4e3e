// Files as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { jsonValue } from "@/lib/core/parse";
import { fileValueSchema, timestamp, warningSchema } from "@/lib/core/view-schemas";
import type { Reading } from "../reading/reading";

const columnSchema = z
  .object({
    name: z.string(),
    type: z
      .string()
      .describe("The DuckDB type, such as `VARCHAR`, `BIGINT`, `DECIMAL(18,2)` or `DATE`."),
  })
  .meta({ id: "Column" });

const datasetSchema = z
  .object({
    sheet: z.string().nullable().describe("Null for a file that has no sheets."),
    header_row: z.int().nullable().describe("From 1. Null if it has no header."),
    separator: z.string().nullable().describe("These two are null for a workbook."),
    encoding: z.string().nullable(),
    columns: z.array(columnSchema),
    rows: z.int(),
    notes: z
      .array(z.string())
      .describe("The title and note rows above and below the table, which are not among its rows."),
    preview: z.array(z.array(jsonValue)).describe("Its first few rows."),
  })
  .meta({ id: "Dataset", description: "One CSV, TSV or sheet of a workbook." });

const warnings = z.array(warningSchema);

const readingSchema: z.ZodType<Reading> = z
  .discriminatedUnion("kind", [
    z.object({
      kind: z.literal("document"),
      warnings,
      pages: z.int().nullable(),
      characters: z.int(),
    }),
    z.object({ kind: z.literal("table"), warnings, datasets: z.array(datasetSchema) }),
    z.object({ kind: z.literal("image"), warnings }),
    z.object({ kind: z.literal("unreadable"), warnings, error: warningSchema }),
  ])
  .meta({ id: "Reading", description: "What was found in a file." });

const fileSummarySchema = z.object({
  ...fileValueSchema.shape,
  created_at: timestamp,
});

export type FileSummary = z.infer<typeof fileSummarySchema>;

export const fileSchema = z
  .object({
    ...fileSummarySchema.shape,
    reading: readingSchema,
  })
  .meta({ id: "FileDetail" });

export type FileView = z.infer<typeof fileSchema>;

export const fileListItemSchema = z
  .object({
    ...fileSummarySchema.shape,
    user_id: z.string().nullable(),
    user_name: z.string().nullable().describe("Null unless its owner has an account."),
    execution_id: z.string().nullable().describe("The run that made it. Null for an upload."),
  })
  .meta({ id: "FileListItem" });

export type FileListItem = z.infer<typeof fileListItemSchema>;
