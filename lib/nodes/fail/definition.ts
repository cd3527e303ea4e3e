import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const config = nodeConfig({
  message: z
    .string()
    .min(1, "Say why the run fails.")
    .describe("Members see up to 2,000 characters of it, as written."),
});

export type FailConfig = z.infer<typeof config>;

export const failDefinition: NodeDefinition<FailConfig> = { ...kind, config };
