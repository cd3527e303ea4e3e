import { z } from "zod";
import {
  inferredMode,
  MEMORY_MODES,
  usesProvider,
  type MemoryMode,
} from "@/lib/ai/agent/memory-mode";
import type { ConfigProblem } from "@/lib/core/node-definition";
import { closedObject } from "@/lib/core/parse";

const providerSchema = closedObject({
  url: z
    .string()
    .trim()
    .regex(/^(https?:\/\/\S|\{\{)/i, "must start with http:// or https://"),
  credential: z.string().nullable().default(null),
  timeout_ms: z.int().min(1).max(60_000).default(3000),
  max_chars: z.int().min(1).max(100_000).default(4000),
});

export const memoryKeys = {
  memory_enabled: z.boolean().default(true).describe("Whether it remembers each user."),
  memory_mode: z
    .enum(MEMORY_MODES)
    .nullable()
    .default(null)
    .describe("Overrides the mode that the other two memory keys imply."),
  context_provider: providerSchema
    .nullable()
    .default(null)
    .describe("A service of yours that supplies context."),
};

export type ProviderSettings = z.infer<typeof providerSchema>;
export type MemorySettings = z.infer<z.ZodObject<typeof memoryKeys>>;

export function effectiveMode({
  memory_mode,
  memory_enabled,
  context_provider,
}: MemorySettings): MemoryMode {
  return memory_mode ?? inferredMode(memory_enabled, context_provider !== null);
}

export function memoryProblems(settings: MemorySettings): ConfigProblem[] {
  const mode = effectiveMode(settings);
  if (!usesProvider(mode) || settings.context_provider) return [];
  const message = `The memory mode "${mode}" needs a context provider. Add one, or choose another mode.`;
  return [{ code: "provider_missing", message, path: "memory_mode" }];
}
