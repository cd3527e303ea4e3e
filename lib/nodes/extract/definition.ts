import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const config = nodeConfig({
  source: z
    .string()
    .min(1, "Pick the file to read, such as input.document.")
    .describe("A reference to a file, without braces."),
  allow_partial: z
    .boolean()
    .default(false)
    .describe("Whether to go on although some pages cannot be read."),
});

export type ExtractConfig = z.infer<typeof config>;

export const extractDefinition: NodeDefinition<ExtractConfig> = { ...kind, config };
