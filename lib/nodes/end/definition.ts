import type { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { jsonValue } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  output: jsonValue
    .optional()
    .describe("It may hold references. Without it, the output is `previous`."),
});

export type EndConfig = z.infer<typeof config>;

export const endDefinition: NodeDefinition<EndConfig> = { ...kind, config };
