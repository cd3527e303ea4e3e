import { z } from "zod";

/** The keys that Agent and Super Agent share. */
export const agentKeys = {
  instructions: z.string().default(""),
  llm_config_id: z.string().nullable().default(null),
  max_iterations: z.int().min(1).max(100).default(20),
};

export type AgentSettings = z.infer<z.ZodObject<typeof agentKeys>>;
