import type { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  values: jsonObject
    .default({})
    .describe("An object with references at any depth, which becomes the output."),
});

export type SetConfig = z.infer<typeof config>;

export const setDefinition: NodeDefinition<SetConfig> = { ...kind, config };
