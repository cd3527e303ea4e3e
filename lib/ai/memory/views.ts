// Memory as the API and the pages show it. The browser imports only the types.
import { z } from "zod";
import { timestamp } from "@/lib/core/view-schemas";
import { ENTRY_KINDS } from "./records";

const memoryEntrySchema = z
  .object({
    id: z.string(),
    kind: z.enum(ENTRY_KINDS),
    content: z.string(),
    execution_id: z.string().describe("The run that wrote it."),
    created_at: timestamp,
  })
  .meta({ id: "MemoryEntry" });
export type MemoryEntry = z.infer<typeof memoryEntrySchema>;

const episodeSchema = memoryEntrySchema
  .extend({
    kind: z.literal("episode"),
    capabilities: z.array(z.string()).describe("The tools that ran."),
  })
  .meta({ id: "Episode" });
export type Episode = z.infer<typeof episodeSchema>;

export const memorySchema = z
  .object({
    entries: z.array(memoryEntrySchema),
    episodes: z.array(episodeSchema),
  })
  .meta({
    id: "Memory",
    description: "All that one node remembers about one user, oldest first.",
  });
export type MemoryView = z.infer<typeof memorySchema>;

/** Whose memory, on which node. As a query string, the last three pick a scope in the memory routes. */
const memoryAddressSchema = z.object({
  workflow_id: z.string(),
  node_id: z.string(),
  user_kind: z.enum(["member", "external"]),
  user_id: z.string(),
  test: z.boolean().describe("The separate memory of test runs."),
});
export type MemoryAddress = z.infer<typeof memoryAddressSchema>;

export const memorySummarySchema = memoryAddressSchema
  .extend({
    workflow_name: z.string().nullable(),
    user_name: z.string().nullable().describe("Of a member."),
    entries: z.int(),
    episodes: z.int(),
    updated_at: timestamp,
  })
  .meta({
    id: "MemorySummary",
    description: "A row of a project's list of memories.",
  });
export type MemorySummary = z.infer<typeof memorySummarySchema>;
