import { z } from "zod";
import { closedObject, jsonObject } from "@/lib/core/parse";

export const DEFAULT_COMPRESSION_THRESHOLD = 120_000;
export const DEFAULT_MAX_ITERATIONS = 20;

/** The keys that Agent and Super Agent share. */
export const agentKeys = {
  instructions: z.string().default(""),
  llm_config_id: z.string().nullable().default(null),
  max_iterations: z.int().min(1).max(100).default(DEFAULT_MAX_ITERATIONS),
  /** References, each to a file, a list of files, or nothing. */
  attachments: z.array(z.string()).max(100).default([]),
  /** Characters of history. Null is the default, and 0 is never. */
  context_compression_threshold: z.int().min(0).nullable().default(null),
  /** Empty, like absent, declares nothing. */
  input_fields: z
    .record(
      z.string(),
      closedObject({ source: z.string().nullish(), description: z.string().optional() }).nullable(),
    )
    .nullish(),
  /** The JSON Schema of each field. Empty, like absent, declares nothing. */
  output_fields: z.record(z.string(), jsonObject).nullish(),
};

export type AgentSettings = z.infer<z.ZodObject<typeof agentKeys>>;
