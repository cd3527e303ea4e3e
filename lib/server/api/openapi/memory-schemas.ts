import { z } from "zod";
import {
  ENTRY_KINDS,
  type Episode,
  type MemoryEntry,
  type MemorySummary,
  type MemoryView,
} from "@/lib/ai/memory/records";
import { timestamp } from "@/lib/core/view-schemas";

const memoryEntrySchema = z
  .object({
    id: z.string(),
    kind: z.enum(ENTRY_KINDS),
    content: z.string(),
    execution_id: z.string().describe("The run that wrote it."),
    created_at: timestamp,
  })
  .meta({ id: "MemoryEntry" }) satisfies z.ZodType<MemoryEntry>;

const episodeSchema = z
  .object({
    ...memoryEntrySchema.shape,
    kind: z.literal("episode"),
    capabilities: z.array(z.string()).describe("The tools that ran."),
  })
  .meta({ id: "Episode" }) satisfies z.ZodType<Episode>;

export const memorySchema = z
  .object({
    entries: z.array(memoryEntrySchema),
    episodes: z.array(episodeSchema),
  })
  .meta({
    id: "Memory",
    description: "All that one node remembers about one user, oldest first.",
  }) satisfies z.ZodType<MemoryView>;

const memoryAddressSchema = z.object({
  workflow_id: z.string(),
  node_id: z.string(),
  user_kind: z.enum(["member", "external"]),
  user_id: z.string(),
  test: z.boolean().describe("The separate memory of test runs."),
});

export const memorySummarySchema = z
  .object({
    ...memoryAddressSchema.shape,
    workflow_name: z.string().nullable(),
    user_name: z.string().nullable().describe("Of a member."),
    entries: z.int(),
    episodes: z.int(),
    updated_at: timestamp,
  })
  .meta({
    id: "MemorySummary",
    description: "A row of a project's list of memories.",
  }) satisfies z.ZodType<MemorySummary>;
