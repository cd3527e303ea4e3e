// Files as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { fileValueSchema, timestamp } from "@/lib/core/view-schemas";
import { readingSchema } from "../reading/reading";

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
