import { z } from "zod";
import { closedObject, jsonObject } from "@/lib/core/parse";

export const DEFAULT_COMPRESSION_THRESHOLD = 120_000;
export const DEFAULT_MAX_ITERATIONS = 20;

/** The keys that Agent and Super Agent share. */
export const agentKeys = {
  instructions: z
    .string()
    .default("")
    .describe("Your part of the system prompt. It may hold references."),
  llm_config_id: z
    .string()
    .nullable()
    .default(null)
    .describe("The name or id of a model connection. Without it, the project's default is used."),
  max_iterations: z
    .int()
    .min(1)
    .max(100)
    .default(DEFAULT_MAX_ITERATIONS)
    .describe("The model turns that may call tools."),
  attachments: z
    .array(z.string())
    .max(100)
    .default([])
    .describe("References to further files to read."),
  context_compression_threshold: z
    .int()
    .min(0)
    .nullable()
    .default(null)
    .describe("Characters of history before it is summarised: 120,000 if null, and never if 0."),
  input_fields: z
    .record(
      z.string(),
      closedObject({ source: z.string().nullish(), description: z.string().optional() }).nullable(),
    )
    .nullish()
    .describe("Named inputs, each with a `source`, in place of `previous`."),
  output_fields: z
    .record(z.string(), jsonObject)
    .nullish()
    .describe("Named outputs, each a JSON Schema, in place of `response`."),
};

export type AgentSettings = z.infer<z.ZodObject<typeof agentKeys>>;
