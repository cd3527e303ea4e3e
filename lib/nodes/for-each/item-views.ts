// The items of a For Each step, as the API shows them. The browser imports only the types.
import { z } from "zod";
import { pageSchemaOf, runStatusSchema, timestamp } from "@/lib/core/view-schemas";

export const ITEM_FILTERS = ["all", "failed", "unfinished"] as const;

export type ItemFilter = (typeof ITEM_FILTERS)[number];

/** An entry of the step's `errors`. */
export type ItemError = { index: number; code: string; message: string };

const itemSchema = z
  .object({
    index: z.int(),
    status: z
      .enum([...runStatusSchema.options, "refused"])
      .describe("`refused`: its input was not valid, so it has no run."),
    execution_id: z.string().nullable(),
    input_preview: z.string().nullable().describe("The start of each, as JSON text."),
    output_preview: z.string().nullable(),
    error: z
      .object({ code: z.string(), message: z.string(), node_id: z.string().nullish() })
      .nullable(),
    started_at: timestamp.nullable(),
    finished_at: timestamp.nullable(),
  })
  .meta({ id: "Item" });
export type ItemView = z.infer<typeof itemSchema>;

export const itemPageSchema = pageSchemaOf(itemSchema)
  .extend({
    total: z
      .int()
      .describe("The length of the list. Items that were never started are in no page."),
    counts: z.record(z.enum(ITEM_FILTERS), z.int()),
  })
  .meta({ id: "ItemPage" });
export type ItemPage = z.infer<typeof itemPageSchema>;
