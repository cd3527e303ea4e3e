import { z } from "zod";
import { MOST_HITS } from "@/lib/ai/knowledge/limits";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const config = nodeConfig({
  query: z
    .string()
    .min(1, "Give the words to search for, such as {{ input.message }}.")
    .describe("It may hold references."),
  collections: z
    .array(z.string())
    .default([])
    .describe("Names or ids. With none, all that are open to the user are searched."),
  limit: z.int().min(1).max(MOST_HITS).default(5).describe("The number of passages."),
});

export type KnowledgeSearchConfig = z.infer<typeof config>;

export const knowledgeSearchDefinition: NodeDefinition<KnowledgeSearchConfig> = { ...kind, config };
