// The parts that replies of every area share. An `id` names a component of the OpenAPI document.
import { z } from "zod";
import type { Problem, Warning } from "./errors";
import type { FileValue } from "./file";
import type { TokenUsage } from "./model";
import { FINAL_STATUSES, UNFINISHED_STATUSES, type RunError } from "./run";

export const timestamp = z.string().meta({ format: "date-time" });

export const runStatusSchema = z
  .enum([...UNFINISHED_STATUSES, ...FINAL_STATUSES])
  .meta({ id: "RunStatus" });

export const noticeKeys = { code: z.string(), message: z.string() };

export const warningSchema = z
  .object(noticeKeys)
  .meta({ id: "Warning" }) satisfies z.ZodType<Warning>;

export const runErrorSchema = z
  .object({ ...noticeKeys, node_id: z.string().nullable() })
  .meta({ id: "RunError" }) satisfies z.ZodType<RunError>;

export const problemSchema = z
  .object({
    ...noticeKeys,
    node_id: z.string().nullable(),
    path: z.string().describe("Dotted. From the node if there is one, else from the whole value."),
  })
  .meta({ id: "Problem" }) satisfies z.ZodType<Problem>;

export const tokenUsageSchema = z
  .object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cost: z.number().nullable().describe("Null when no request had a price."),
    unpriced_requests: z
      .int()
      .describe("Model requests whose cost is unknown, and so is missing from `cost`."),
  })
  .meta({ id: "TokenUsage" }) satisfies z.ZodType<TokenUsage>;

export const fileValueSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    media_type: z.string(),
    size: z.int().describe("In bytes."),
  })
  .meta({ id: "FileValue" }) satisfies z.ZodType<FileValue>;

export type PageSchema<Item extends z.ZodType> = z.ZodObject<{
  data: z.ZodArray<Item>;
  next_cursor: z.ZodNullable<z.ZodString>;
}>;

export function pageSchemaOf<Item extends z.ZodType>(item: Item): PageSchema<Item> {
  return z.object({
    data: z.array(item),
    next_cursor: z.string().nullable().describe("The `cursor` of the next page. Null on the last."),
  });
}
