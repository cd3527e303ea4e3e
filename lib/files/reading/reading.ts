// What was understood of a file, as chat and the Debugger show it. The browser imports only the types.
import { z } from "zod";
import type { Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { jsonValue } from "@/lib/core/parse";
import { warningSchema } from "@/lib/core/view-schemas";

/** Raise it when files come to be read differently. What an earlier reader left is then made again. */
export const READER_VERSION = 4;

/** The codes of the warnings that say that a part of a document, or a mail's attachment, is missing from its text. */
export const GAP_CODES = [
  "pages_without_text",
  "pages_damaged",
  "font_unreadable",
  "no_text",
  "file_corrupt",
];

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
  .meta({ id: "Dataset", description: "One table of a CSV, a TSV or a sheet." });

const warnings = z.array(warningSchema);

export const readingSchema = z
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

export type Column = z.infer<typeof columnSchema>;
export type Dataset = z.infer<typeof datasetSchema>;
export type Reading = z.infer<typeof readingSchema>;

/** What `__query_<dataset>` returns. */
export interface QueryResult {
  columns: string[];
  rows: Json[][];
  truncated: boolean;
}

/** What a model read on scanned pages, by their numbers. */
export type ScanTexts = Record<number, string>;

export interface PageContent {
  /** With its headings marked as in Markdown. */
  text: string;
  isScan: boolean;
}

export interface DocumentText {
  text: string;
  /** Absent for a format that has no fixed pages. */
  pages?: number;
  pageContents?: PageContent[];
  warnings: Warning[];
}
